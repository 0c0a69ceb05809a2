package ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Summaries of a ledger for its owner and the tax office. */
public final class Statements {
  private final Ledger ledger;

  public Statements(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Returns income less expenses between two dates, both included. */
  public Money profit(LocalDate from, LocalDate to) {
    return total(Account.Type.INCOME, from, to).minus(total(Account.Type.EXPENSE, from, to));
  }

  /** Returns assets less liabilities at the end of a day. */
  public Money netAssets(LocalDate date) {
    Money assets = total(Account.Type.ASSET, LocalDate.MIN, date);
    return assets.minus(total(Account.Type.LIABILITY, LocalDate.MIN, date));
  }

  /** Lists each account that has a balance, marked Dr or Cr for the side that it is on. */
  public List<String> trialBalance(LocalDate date) {
    List<String> rows = new ArrayList<>();
    for (String code : ledger.codes()) {
      Account account = ledger.account(code);
      Money balance = ledger.balance(code, date);
      if (balance.signum() == 0) {
        continue;
      }
      boolean usualSide = balance.signum() > 0;
      String side = usualSide == account.growsByDebit() ? "Dr" : "Cr";
      rows.add(account + ": " + (usualSide ? balance : balance.negate()) + " " + side);
    }
    return rows;
  }

  private Money total(Account.Type type, LocalDate from, LocalDate to) {
    Money total = Money.zero(ledger.home());
    for (String code : ledger.codes()) {
      if (ledger.account(code).type() == type) {
        total = total.plus(ledger.movement(code, from, to));
      }
    }
    return total;
  }
}
