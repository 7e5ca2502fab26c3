package sluice.embedded;

/** The embedded server cannot run. The message says what to change. */
public final class EmbeddedException extends RuntimeException {
  EmbeddedException(String message) {
    super(message);
  }

  EmbeddedException(String message, Throwable cause) {
    super(message, cause);
  }
}
