package ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The books of one business: a chart of accounts and a journal, in one home currency. */
public final class Ledger {
  private final Money zero;
  private final Map<String, Account> accounts = new TreeMap<>();
  private final List<Entry> journal = new ArrayList<>();
  private LocalDate lockedThrough = LocalDate.MIN;

  public Ledger(Currency home) {
    zero = Money.zero(home);
  }

  public Currency home() {
    return zero.currency();
  }

  /** Adds an account to the chart. */
  public void open(String code, String name, Account.Type type) {
    if (accounts.containsKey(code)) {
      throw new IllegalArgumentException("account " + code + " already exists");
    }
    accounts.put(code, new Account(code, name, type));
  }

  /** Returns the codes of all accounts, in ascending order. */
  public Set<String> codes() {
    return Collections.unmodifiableSet(accounts.keySet());
  }

  public Account account(String code) {
    Account account = accounts.get(code);
    if (account == null) {
      throw new IllegalArgumentException("no account " + code);
    }
    return account;
  }

  /**
   * Appends an entry to the journal.
   *
   * @throws PostingException if it is unbalanced, foreign, in a locked period or names an unknown
   *     account
   */
  public void post(Entry entry) {
    if (!entry.date().isAfter(lockedThrough)) {
      throw new PostingException(entry, "the books are locked through " + lockedThrough);
    }
    if (entry.changes().size() < 2) {
      throw new PostingException(entry, "it needs two accounts");
    }
    Money difference = zero;
    for (Map.Entry<String, Money> change : entry.changes().entrySet()) {
      if (!accounts.containsKey(change.getKey())) {
        throw new PostingException(entry, "no account " + change.getKey());
      }
      if (change.getValue().currency() != home()) {
        throw new PostingException(entry, "the books are kept in " + home());
      }
      difference = difference.plus(change.getValue());
    }
    if (difference.signum() != 0) {
      throw new PostingException(entry, "debits and credits differ by " + difference);
    }
    journal.add(entry);
  }

  /** Refuses any further entry dated on or before {@code date}. A lock never moves back. */
  public void lockThrough(LocalDate date) {
    if (date.isAfter(lockedThrough)) {
      lockedThrough = date;
    }
  }

  /** Returns an account's balance at the end of a day, positive when on its usual side. */
  public Money balance(String code, LocalDate date) {
    return movement(code, LocalDate.MIN, date);
  }

  /** Returns how much an account grew between two dates, both included. */
  public Money movement(String code, LocalDate from, LocalDate to) {
    Money sum = zero;
    for (Entry entry : journal) {
      if (!entry.date().isBefore(from) && !entry.date().isAfter(to)) {
        sum = sum.plus(entry.changes().getOrDefault(code, zero));
      }
    }
    return account(code).growsByDebit() ? sum : sum.negate();
  }
}
