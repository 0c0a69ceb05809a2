package ledger;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;

/** Daily rates into the home currency. A rate holds until the next one is published. */
public final class ExchangeRates {
  private final Currency home;
  private final Map<Currency, TreeMap<LocalDate, BigDecimal>> history =
      new EnumMap<>(Currency.class);

  public ExchangeRates(Currency home) {
    this.home = home;
  }

  /** Records what one unit of {@code foreign} is worth from {@code date} on. */
  public void publish(Currency foreign, LocalDate date, String rate) {
    BigDecimal parsed = new BigDecimal(rate);
    if (parsed.signum() <= 0) {
      throw new IllegalArgumentException("a rate must be positive: " + rate);
    }
    history.putIfAbsent(foreign, new TreeMap<>());
    history.get(foreign).put(date, parsed);
  }

  /** Converts at the latest rate published on or before {@code date}. */
  public Money toHome(Money money, LocalDate date) {
    if (money.currency() == home) {
      return money;
    }
    TreeMap<LocalDate, BigDecimal> rates = history.getOrDefault(money.currency(), new TreeMap<>());
    Map.Entry<LocalDate, BigDecimal> latest = rates.floorEntry(date);
    if (latest == null) {
      throw new NoSuchElementException("no rate for " + money.currency() + " on " + date);
    }
    return money.exchange(latest.getValue(), home);
  }
}
