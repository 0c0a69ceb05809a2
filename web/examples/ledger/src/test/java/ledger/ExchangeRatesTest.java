package ledger;

import static ledger.Fixtures.eur;
import static ledger.Fixtures.march;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.NoSuchElementException;
import org.junit.Test;

public class ExchangeRatesTest {
  private final ExchangeRates rates = new ExchangeRates(Currency.EUR);

  @Test
  public void homeCurrencyNeedsNoRate() {
    assertEquals(eur("7"), rates.toHome(eur("7"), march(1)));
  }

  @Test
  public void fridaysRateHoldsOverTheWeekend() {
    rates.publish(Currency.USD, march(7), "0.92");
    rates.publish(Currency.USD, march(10), "0.95");
    assertEquals(eur("92"), rates.toHome(Money.of("100", Currency.USD), march(9)));
  }

  @Test
  public void convertsYen() {
    rates.publish(Currency.JPY, march(3), "0.006237");
    assertEquals(eur("6.24"), rates.toHome(Money.of("1000", Currency.JPY), march(3)));
  }

  @Test
  public void noRateBeforeTheFirst() {
    rates.publish(Currency.USD, march(7), "0.92");
    Money dollar = Money.of("1", Currency.USD);
    assertThrows(NoSuchElementException.class, () -> rates.toHome(dollar, march(6)));
  }

  @Test
  public void refusesAZeroRate() {
    assertThrows(IllegalArgumentException.class, () -> rates.publish(Currency.USD, march(1), "0"));
  }
}
