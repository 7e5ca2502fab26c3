package sluice.benchmark;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import sluice.schema.Batch;
import sluice.schema.Storage;

/** A shape's rows as an encoder gets them. */
public final class Batches {
  private Batches() {}

  public static Batch of(Shape shape, int rows) {
    Batch batch = new Batch(shape.types().stream().map(Batches::storage).toList());
    batch.reset(rows);
    Random random = new Random(1);
    for (int row = 0; row < rows; row++) {
      List<Object> values = shape.row(row + 1, random);
      for (int column = 0; column < values.size(); column++) {
        put(batch, row * batch.width() + column, values.get(column));
      }
    }
    return batch;
  }

  private static Storage storage(String type) {
    return switch (type) {
      case "bigint" -> Storage.Whole.LONG;
      case "numeric" -> Storage.Decimal.ANY;
      case "boolean" -> new Storage.Bool();
      case "date" -> new Storage.Date(Storage.Calendar.COMMON);
      case "timestamp" -> new Storage.Timestamp(6, false, Storage.Calendar.COMMON);
      default -> Storage.Text.ANY;
    };
  }

  private static void put(Batch batch, int cell, Object value) {
    if (value instanceof BigDecimal decimal) {
      batch.putDecimal(cell, decimal.unscaledValue().longValueExact(), decimal.scale());
    } else if (value instanceof Number number) {
      batch.putLong(cell, number.longValue());
    } else if (value instanceof Boolean flag) {
      batch.putLong(cell, flag ? 1 : 0);
    } else if (value instanceof LocalDate day) {
      batch.putLong(cell, day.toEpochDay());
    } else if (value instanceof LocalDateTime moment) {
      batch.putLong(cell, moment.toEpochSecond(ZoneOffset.UTC) * Storage.TICKS_PER_SECOND);
    } else if (value.equals("")) {
      batch.putNull(cell);
    } else {
      batch.putText(cell, (String) value);
    }
  }
}
