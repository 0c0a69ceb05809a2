package ledger;

import static ledger.Fixtures.eur;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;

import java.math.BigDecimal;
import java.util.List;
import org.junit.Test;

public class MoneyTest {
  @Test
  public void printsTheDigitsOfItsCurrency() {
    assertEquals("5.00 EUR", eur("5").toString());
    assertEquals("5 JPY", Money.of("5", Currency.JPY).toString());
    assertEquals("5.000 KWD", Money.of("5", Currency.KWD).toString());
  }

  @Test
  public void addsAndSubtractsExactly() {
    assertEquals(eur("0.30"), eur("0.10").plus(eur("0.20")));
    assertEquals(eur("-0.10"), eur("0.10").minus(eur("0.20")));
  }

  @Test
  public void refusesToMixCurrencies() {
    assertThrows(IllegalArgumentException.class, () -> eur("1").plus(Money.zero(Currency.USD)));
  }

  @Test
  public void multipliesToTheNearestCent() {
    assertEquals(eur("3.33"), eur("10").times(new BigDecimal("0.3333")));
    assertEquals(eur("6.67"), eur("10").times(new BigDecimal("0.6667")));
  }

  @Test
  public void splitLosesNothing() {
    assertEquals(List.of(eur("3.34"), eur("3.33"), eur("3.33")), eur("10").split(3));
  }

  @Test
  public void splitsADebt() {
    assertEquals(List.of(eur("-0.03"), eur("-0.02")), eur("-0.05").split(2));
  }

  @Test
  public void equalityIgnoresSpellingButNotCurrency() {
    assertEquals(eur("1.5").hashCode(), eur("1.50").hashCode());
    assertNotEquals(eur("1.50"), Money.of("1.50", Currency.GBP));
  }
}
