package sluice.load;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.schema.Batch;
import sluice.schema.ErrorCode;
import sluice.schema.Fault;
import sluice.target.Refusal;

/** Puts a database's refusals into words for the person with the file. */
final class Reasons {
  private final List<String> columns;
  private final Map<Refusal, String> worded = new HashMap<>();

  /** Takes the names of the batches' columns. */
  Reasons(List<String> columns) {
    this.columns = columns;
  }

  RowError error(Refusal refusal, Batch batch, int row) {
    List<String> blamed = refusal.columns();
    StringBuilder value = new StringBuilder();
    boolean known = !blamed.isEmpty();
    for (int i = 0; i < blamed.size() && known; i++) {
      int column = columns.indexOf(blamed.get(i));
      known = column >= 0;
      String text = known ? batch.text(row * batch.width() + column) : null;
      value.append(i == 0 ? "" : ", ").append(text == null ? "" : text);
    }
    boolean valueKnown = known;
    return new RowError(
        blamed.size() == 1 ? blamed.get(0) : null,
        refusal.code(),
        known ? RowError.excerpt(value) : null,
        worded.computeIfAbsent(refusal, r -> word(r, valueKnown)),
        refusal.constraint());
  }

  private static String named(String kind, @Nullable String name) {
    return name == null ? "." : " (" + kind + " \"" + name + "\").";
  }

  private static String word(Refusal refusal, boolean valueKnown) {
    List<String> blamed = refusal.columns();
    String value =
        "\""
            + Fault.VALUE
            + "\""
            + (blamed.size() > 1 ? " in (" + String.join(", ", blamed) + ")" : "");
    String name = refusal.constraint();
    if (valueKnown && refusal.code() == ErrorCode.DUPLICATE_KEY) {
      return value + " is already in the table or earlier in the file" + named("key", name);
    }
    if (valueKnown && refusal.code() == ErrorCode.FOREIGN_KEY) {
      return value + " refers to a row that does not exist" + named("foreign key", name);
    }
    String message = refusal.message();
    return (message.contains(Fault.VALUE) ? "" : "the database refused the row: ")
        + (message.length() > 500 ? RowError.excerpt(message) : message)
        + (message.endsWith(".") ? "" : ".");
  }
}
