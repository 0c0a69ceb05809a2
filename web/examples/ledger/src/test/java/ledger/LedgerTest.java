package ledger;

import static ledger.Fixtures.CAPITAL;
import static ledger.Fixtures.RENT;
import static ledger.Fixtures.eur;
import static ledger.Fixtures.march;
import static ledger.Fixtures.transfer;
import static ledger.Sales.BANK;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class LedgerTest {
  private final Ledger ledger = Fixtures.books();

  @Test
  public void bothSidesGrow() {
    ledger.post(transfer(1, BANK, CAPITAL, "500"));
    assertEquals(eur("500"), ledger.balance(BANK, march(1)));
    assertEquals(eur("500"), ledger.balance(CAPITAL, march(1)));
  }

  @Test
  public void balanceIgnoresLaterEntries() {
    ledger.post(transfer(1, BANK, CAPITAL, "500"));
    ledger.post(transfer(10, RENT, BANK, "120"));
    assertEquals(eur("500"), ledger.balance(BANK, march(9)));
    assertEquals(eur("380"), ledger.balance(BANK, march(10)));
  }

  @Test
  public void reversalUndoesAnEntry() {
    Entry mistake = transfer(3, RENT, BANK, "120");
    ledger.post(mistake);
    ledger.post(mistake.reversal(march(4)));
    assertEquals(eur("0"), ledger.balance(RENT, march(4)));
  }

  @Test
  public void refusesAnUnbalancedEntry() {
    Entry entry = transfer(1, RENT, BANK, "120").debit(RENT, eur("0.01"));
    assertThrows(PostingException.class, () -> ledger.post(entry));
  }

  @Test
  public void refusesAnEmptyEntry() {
    assertThrows(PostingException.class, () -> ledger.post(new Entry(march(1), "Nothing")));
  }

  @Test
  public void refusesAnUnknownAccount() {
    assertThrows(PostingException.class, () -> ledger.post(transfer(1, "9999", BANK, "1")));
  }

  @Test
  public void refusesForeignMoney() {
    Money dollars = Money.of("10", Currency.USD);
    Entry entry = new Entry(march(1), "Rent").debit(RENT, dollars).credit(BANK, dollars);
    assertThrows(PostingException.class, () -> ledger.post(entry));
  }

  @Test
  public void lockedPeriodStaysLocked() {
    ledger.lockThrough(march(15));
    ledger.lockThrough(march(1));
    assertThrows(PostingException.class, () -> ledger.post(transfer(15, RENT, BANK, "1")));
    ledger.post(transfer(16, RENT, BANK, "1"));
  }

  @Test
  public void accountCodesAreUniqueAndWellFormed() {
    assertThrows(IllegalArgumentException.class, () -> ledger.open(BANK, "B", Account.Type.ASSET));
    assertThrows(IllegalArgumentException.class, () -> ledger.open("12", "B", Account.Type.ASSET));
  }
}
