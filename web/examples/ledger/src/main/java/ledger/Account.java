package ledger;

/** A heading in the chart of accounts. */
public final class Account {
  /** The five kinds of account. */
  public enum Type {
    ASSET,
    LIABILITY,
    EQUITY,
    INCOME,
    EXPENSE
  }

  private final String code;
  private final String name;
  private final Type type;

  Account(String code, String name, Type type) {
    if (!code.matches("[0-9]{4}")) {
      throw new IllegalArgumentException("an account code has four digits: " + code);
    }
    this.code = code;
    this.name = name;
    this.type = type;
  }

  public Type type() {
    return type;
  }

  /** Tells whether a debit increases this account, as it does for assets and expenses. */
  public boolean growsByDebit() {
    return type == Type.ASSET || type == Type.EXPENSE;
  }

  @Override
  public String toString() {
    return code + " " + name;
  }
}
