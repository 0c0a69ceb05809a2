package ledger;

import static ledger.Fixtures.eur;
import static ledger.Fixtures.march;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class InvoiceTest {
  private final Invoice invoice = new Invoice("A-1", march(3), Currency.EUR);

  @Test
  public void addsUpItsItems() {
    assertEquals(eur("42.50"), invoice.add(3, "12.50", 19).add(1, "5", 7).net());
  }

  @Test
  public void taxesEachRateSeparately() {
    assertEquals(eur("226"), invoice.add(1, "100", 19).add(1, "100", 7).gross());
  }

  @Test
  public void taxesTheSubtotalRatherThanEachItem() {
    assertEquals(eur("0.01"), invoice.add(1, "0.02", 19).add(1, "0.02", 19).tax());
  }

  @Test
  public void refusesAZeroQuantity() {
    assertThrows(IllegalArgumentException.class, () -> invoice.add(0, "1", 19));
  }
}
