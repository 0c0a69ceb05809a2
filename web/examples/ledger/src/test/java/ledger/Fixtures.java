package ledger;

import java.time.LocalDate;

/** A small business that keeps its books in euros. */
final class Fixtures {
  static final String CAPITAL = "3000";
  static final String RENT = "6000";

  private Fixtures() {}

  static Money eur(String value) {
    return Money.of(value, Currency.EUR);
  }

  static LocalDate march(int day) {
    return LocalDate.of(2025, 3, day);
  }

  static Entry transfer(int day, String debit, String credit, String value) {
    return new Entry(march(day), "Transfer").debit(debit, eur(value)).credit(credit, eur(value));
  }

  static Ledger books() {
    Ledger ledger = new Ledger(Currency.EUR);
    ledger.open(Sales.BANK, "Bank", Account.Type.ASSET);
    ledger.open(Sales.RECEIVABLE, "Receivable", Account.Type.ASSET);
    ledger.open(Sales.TAX_DUE, "Tax due", Account.Type.LIABILITY);
    ledger.open(CAPITAL, "Capital", Account.Type.EQUITY);
    ledger.open(Sales.REVENUE, "Revenue", Account.Type.INCOME);
    ledger.open(Sales.EXCHANGE_GAINS, "Exchange gains", Account.Type.INCOME);
    ledger.open(RENT, "Rent", Account.Type.EXPENSE);
    return ledger;
  }
}
