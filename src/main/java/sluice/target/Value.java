package sluice.target;

import com.google.common.base.Ascii;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Batch;
import sluice.schema.CellReader;
import sluice.schema.Fault;
import sluice.schema.Field;
import sluice.schema.FieldType;
import sluice.schema.Reading;
import sluice.schema.SluiceException;
import sluice.schema.Storage;
import sluice.schema.ValueOptions;

/** One value for a parameter: the only cell of a batch. */
public record Value(Batch batch) {

  /**
   * Converts canonical text. Empty text is null unless the value is text.
   *
   * @param what begins the message of a refusal
   */
  public static Value read(String what, FieldType type, Storage storage, @Nullable String text) {
    Batch batch = new Batch(List.of(storage));
    batch.reset(1);
    if (text == null) {
      batch.putNull(0);
      return new Value(batch);
    }
    Reading reading = Reading.keepingEmptyText(Field.of(what, type, false));
    Fault fault =
        CellReader.of(reading, storage, ValueOptions.DEFAULT)
            .read(text.toCharArray(), 0, text.length(), true, batch, 0);
    if (fault != null) {
      // The advice that may follow is about a job's options, which mean nothing here.
      String reason = fault.reason().split("(?<=\\.) (?=\\p{Lu})", 2)[0];
      throw new SluiceException(
          "invalid-parameter",
          what
              + ": "
              + reason.replace(Fault.VALUE, Ascii.truncate(text, 100, "…"))
              + example(type));
    }
    return new Value(batch);
  }

  private static String example(FieldType type) {
    return switch (type) {
      case NUMBER -> " Write it as in -1234.5.";
      case DATE -> " Write it as in 2024-01-31.";
      case TIME -> " Write it as in 13:45:00.";
      case DATETIME -> " Write it as in 2024-01-31T13:45:00.";
      default -> "";
    };
  }

  public Storage storage() {
    return batch.columns().get(0);
  }

  public @Nullable String text() {
    return batch.text(0);
  }
}
