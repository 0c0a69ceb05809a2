package ledger;

import static ledger.Fixtures.CAPITAL;
import static ledger.Fixtures.RENT;
import static ledger.Fixtures.eur;
import static ledger.Fixtures.march;
import static ledger.Fixtures.transfer;
import static ledger.Sales.BANK;
import static ledger.Sales.REVENUE;
import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Before;
import org.junit.Test;

public class StatementsTest {
  private final Ledger ledger = Fixtures.books();
  private final Statements statements = new Statements(ledger);

  @Before
  public void trade() {
    ledger.post(transfer(1, BANK, CAPITAL, "100"));
    ledger.post(transfer(5, RENT, BANK, "120"));
    ledger.post(transfer(20, BANK, REVENUE, "300"));
  }

  @Test
  public void profitCoversOnlyThePeriod() {
    assertEquals(eur("180"), statements.profit(march(1), march(31)));
    assertEquals(eur("300"), statements.profit(march(6), march(31)));
  }

  @Test
  public void netAssetsAreCapitalPlusProfit() {
    assertEquals(eur("280"), statements.netAssets(march(31)));
  }

  @Test
  public void overdraftIsOnTheCreditSide() {
    assertEquals(
        List.of(
            "1000 Bank: 20.00 EUR Cr", "3000 Capital: 100.00 EUR Cr", "6000 Rent: 120.00 EUR Dr"),
        statements.trialBalance(march(5)));
  }
}
