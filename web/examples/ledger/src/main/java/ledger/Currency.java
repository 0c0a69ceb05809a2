package ledger;

/** The currencies that the books can be kept in, by ISO 4217 code. */
public enum Currency {
  EUR(2),
  GBP(2),
  USD(2),
  JPY(0),
  KWD(3);

  private final int decimalPlaces;

  Currency(int decimalPlaces) {
    this.decimalPlaces = decimalPlaces;
  }

  /** Returns the number of digits in the minor unit. */
  public int decimalPlaces() {
    return decimalPlaces;
  }
}
