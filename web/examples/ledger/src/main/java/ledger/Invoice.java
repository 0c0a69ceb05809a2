package ledger;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;

/** A bill to a customer. Tax is worked out once for each rate, not once for each item. */
public final class Invoice {
  private final String number;
  private final LocalDate date;
  private final Currency currency;
  private final Map<Integer, Money> netByRate = new TreeMap<>();

  public Invoice(String number, LocalDate date, Currency currency) {
    this.number = number;
    this.date = date;
    this.currency = currency;
  }

  /** Adds items at a price before tax. */
  public Invoice add(int quantity, String unitPrice, int taxPercent) {
    if (quantity < 1 || taxPercent < 0) {
      throw new IllegalArgumentException("bad quantity or tax rate on invoice " + number);
    }
    Money price = Money.of(unitPrice, currency);
    netByRate.merge(taxPercent, price.times(BigDecimal.valueOf(quantity)), Money::plus);
    return this;
  }

  public String number() {
    return number;
  }

  public LocalDate date() {
    return date;
  }

  public Money net() {
    Money net = Money.zero(currency);
    for (Money subtotal : netByRate.values()) {
      net = net.plus(subtotal);
    }
    return net;
  }

  public Money tax() {
    Money tax = Money.zero(currency);
    for (Map.Entry<Integer, Money> band : netByRate.entrySet()) {
      BigDecimal rate = BigDecimal.valueOf(band.getKey()).movePointLeft(2);
      tax = tax.plus(band.getValue().times(rate));
    }
    return tax;
  }

  public Money gross() {
    return net().plus(tax());
  }
}
