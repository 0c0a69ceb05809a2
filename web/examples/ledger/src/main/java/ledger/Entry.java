package ledger;

import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** An immutable journal entry. Debits are held as positive changes and credits as negative. */
public final class Entry {
  private final LocalDate date;
  private final String memo;
  private final Map<String, Money> changes;

  /** Starts an entry that has no postings yet. */
  public Entry(LocalDate date, String memo) {
    this(date, memo, Collections.emptyMap());
  }

  private Entry(LocalDate date, String memo, Map<String, Money> changes) {
    this.date = date;
    this.memo = memo;
    this.changes = Collections.unmodifiableMap(changes);
  }

  /** Returns a copy with a further debit to the account with this code. */
  public Entry debit(String code, Money change) {
    Map<String, Money> copy = new LinkedHashMap<>(changes);
    copy.merge(code, change, Money::plus);
    return new Entry(date, memo, copy);
  }

  /** Returns a copy with a further credit to the account with this code. */
  public Entry credit(String code, Money change) {
    return debit(code, change.negate());
  }

  /** Returns the entry that undoes this one. Posted entries are never edited. */
  public Entry reversal(LocalDate on) {
    Entry reversal = new Entry(on, "Reversal of " + memo);
    for (Map.Entry<String, Money> change : changes.entrySet()) {
      reversal = reversal.credit(change.getKey(), change.getValue());
    }
    return reversal;
  }

  public LocalDate date() {
    return date;
  }

  public String memo() {
    return memo;
  }

  /** Returns the net change to each account, by code. */
  public Map<String, Money> changes() {
    return changes;
  }
}
