package ledger;

import static ledger.Fixtures.eur;
import static ledger.Fixtures.march;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class SalesTest {
  private final Ledger ledger = Fixtures.books();
  private final ExchangeRates rates = new ExchangeRates(Currency.EUR);
  private final Sales sales = new Sales(ledger, rates);

  private Invoice issue(String number, Currency currency, String price, int taxPercent) {
    Invoice invoice = new Invoice(number, march(3), currency).add(1, price, taxPercent);
    sales.issue(invoice);
    return invoice;
  }

  @Test
  public void invoiceIsSplitBetweenRevenueAndTax() {
    issue("A-1", Currency.EUR, "200", 19);
    assertEquals(eur("238"), ledger.balance(Sales.RECEIVABLE, march(3)));
    assertEquals(eur("200"), ledger.balance(Sales.REVENUE, march(3)));
    assertEquals(eur("38"), ledger.balance(Sales.TAX_DUE, march(3)));
  }

  @Test
  public void paymentReachesTheBank() {
    sales.settle(issue("A-1", Currency.EUR, "42.50", 19), march(20));
    assertEquals(eur("0"), ledger.balance(Sales.RECEIVABLE, march(20)));
    assertEquals(eur("50.58"), ledger.balance(Sales.BANK, march(20)));
  }

  @Test
  public void strongerDollarIsAGain() {
    rates.publish(Currency.USD, march(3), "0.92");
    rates.publish(Currency.USD, march(17), "0.95");
    sales.settle(issue("A-1", Currency.USD, "100", 0), march(20));
    assertEquals(eur("3"), ledger.balance(Sales.EXCHANGE_GAINS, march(20)));
  }

  @Test
  public void weakerPoundIsALoss() {
    rates.publish(Currency.GBP, march(3), "1.20");
    rates.publish(Currency.GBP, march(17), "1.1845");
    sales.settle(issue("A-1", Currency.GBP, "250", 0), march(20));
    assertEquals(eur("-3.87"), ledger.balance(Sales.EXCHANGE_GAINS, march(20)));
  }

  @Test
  public void cannotIssueTwice() {
    Invoice invoice = issue("A-1", Currency.EUR, "10", 19);
    assertThrows(IllegalStateException.class, () -> sales.issue(invoice));
  }

  @Test
  public void cannotSettleTwice() {
    Invoice invoice = issue("A-1", Currency.EUR, "10", 19);
    sales.settle(invoice, march(4));
    assertThrows(IllegalStateException.class, () -> sales.settle(invoice, march(5)));
  }
}
