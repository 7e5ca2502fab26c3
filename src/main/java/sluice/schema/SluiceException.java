package sluice.schema;

import org.jspecify.annotations.Nullable;

/** Why a request or a whole job cannot go on. The message is written for the caller. */
public class SluiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;

  public SluiceException(String code, String message) {
    this(code, message, null);
  }

  public SluiceException(String code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** A stable name for programs, in kebab case. */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
