package ledger;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An immutable amount of one currency.
 *
 * <p>An amount never has more decimal places than its currency. Anything finer is rounded to the
 * nearest cent, or whatever the minor unit is, by the commercial rule: half a cent counts as one.
 */
public final class Money {
  private final BigDecimal amount;
  private final Currency currency;

  private Money(BigDecimal value, Currency unit) {
    currency = Objects.requireNonNull(unit);
    amount = value.setScale(unit.decimalPlaces(), RoundingMode.HALF_DOWN);
  }

  /** Reads a plain number such as {@code "-12.50"}. */
  public static Money of(String value, Currency unit) {
    return new Money(new BigDecimal(value), unit);
  }

  public static Money zero(Currency unit) {
    return new Money(BigDecimal.ZERO, unit);
  }

  public Currency currency() {
    return currency;
  }

  /** Returns -1, 0 or 1 as this is negative, zero or positive. */
  public int signum() {
    return amount.signum();
  }

  public Money plus(Money other) {
    if (currency != other.currency) {
      throw new IllegalArgumentException("cannot mix " + currency + " and " + other.currency);
    }
    return new Money(amount.add(other.amount), currency);
  }

  public Money minus(Money other) {
    return plus(other.negate());
  }

  public Money negate() {
    return new Money(amount.negate(), currency);
  }

  public Money times(BigDecimal factor) {
    return new Money(amount.multiply(factor), currency);
  }

  /** Returns the worth of this in {@code target}, of which one unit of ours buys {@code rate}. */
  Money exchange(BigDecimal rate, Currency target) {
    return new Money(amount.multiply(rate), target);
  }

  /** Divides this into near-equal parts that add up exactly. The earlier parts are the larger. */
  public List<Money> split(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("cannot split into " + count + " parts");
    }
    BigInteger[] division = amount.unscaledValue().divideAndRemainder(BigInteger.valueOf(count));
    int leftOver = division[1].abs().intValueExact();
    List<Money> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      BigInteger extra = BigInteger.valueOf(i < leftOver ? signum() : 0);
      parts.add(new Money(new BigDecimal(division[0].add(extra), amount.scale()), currency));
    }
    return parts;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Money)) {
      return false;
    }
    Money that = (Money) other;
    return currency == that.currency && amount.equals(that.amount);
  }

  @Override
  public int hashCode() {
    return Objects.hash(amount, currency);
  }

  @Override
  public String toString() {
    return amount.toPlainString() + " " + currency;
  }
}
