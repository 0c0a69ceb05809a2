package ledger;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

/** Turns invoices, and the payments that settle them, into journal entries. */
public final class Sales {
  public static final String BANK = "1000";
  public static final String RECEIVABLE = "1100";
  public static final String TAX_DUE = "2200";
  public static final String REVENUE = "4000";
  public static final String EXCHANGE_GAINS = "4900";

  private final Ledger ledger;
  private final ExchangeRates rates;
  private final Map<String, Money> unpaid = new HashMap<>();

  /** The ledger must already have the five accounts named above. */
  public Sales(Ledger ledger, ExchangeRates rates) {
    this.ledger = ledger;
    this.rates = rates;
  }

  /** Books an invoice at the exchange rate of its own date. */
  public void issue(Invoice invoice) {
    if (unpaid.containsKey(invoice.number())) {
      throw new IllegalStateException(invoice.number() + " is already issued");
    }
    Money gross = rates.toHome(invoice.gross(), invoice.date());
    Money tax = rates.toHome(invoice.tax(), invoice.date());
    Entry entry = new Entry(invoice.date(), "Invoice " + invoice.number());
    entry = entry.debit(RECEIVABLE, gross);
    entry = entry.credit(TAX_DUE, tax);
    // Converting the net separately could leave the entry unbalanced.
    entry = entry.credit(REVENUE, gross.minus(tax));
    ledger.post(entry);
    unpaid.put(invoice.number(), gross);
  }

  /** Books payment in full. If the rate has moved since the invoice, that is a gain or a loss. */
  public void settle(Invoice invoice, LocalDate date) {
    Money booked = unpaid.get(invoice.number());
    if (booked == null) {
      throw new IllegalStateException(invoice.number() + " is not awaiting payment");
    }
    Money received = rates.toHome(invoice.gross(), date);
    Entry entry = new Entry(date, "Payment of " + invoice.number());
    entry = entry.debit(BANK, received);
    entry = entry.credit(RECEIVABLE, booked);
    entry = entry.credit(EXCHANGE_GAINS, received.minus(booked));
    ledger.post(entry);
    unpaid.remove(invoice.number());
  }
}
