package ledger;

/** Thrown when the ledger refuses an entry. The books are left as they were. */
public final class PostingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  PostingException(Entry entry, String reason) {
    super("cannot post \"" + entry.memo() + "\": " + reason);
  }
}
