package sluice.schema;

import static sluice.schema.Shape.BOOLEAN;
import static sluice.schema.Shape.DATE;
import static sluice.schema.Shape.DECIMAL;
import static sluice.schema.Shape.INTEGER;
import static sluice.schema.Shape.LOCAL_DATETIME;
import static sluice.schema.Shape.TIME;
import static sluice.schema.Shape.ZONED_DATETIME;

import java.util.List;

/** The readings that a new column can get. It gets the first that takes all of its shapes. */
enum Inference {
  NO_VALUES(FieldType.STRING),
  BOOLEANS(FieldType.BOOLEAN, BOOLEAN),
  INTEGERS(FieldType.INTEGER, INTEGER),
  NUMBERS(FieldType.NUMBER, INTEGER, DECIMAL),
  DATES(FieldType.DATE, DATE),
  TIMES(FieldType.TIME, TIME),
  LOCAL_DATETIMES(FieldType.DATETIME, DATE, LOCAL_DATETIME),
  ZONED_DATETIMES(FieldType.DATETIME, ZONED_DATETIME),
  MIXED_DATETIMES(FieldType.STRING, DATE, LOCAL_DATETIME, ZONED_DATETIME),
  TEXT(FieldType.STRING, Shape.values());

  private final FieldType type;
  private final int shapes;

  Inference(FieldType type, Shape... shapes) {
    this.type = type;
    this.shapes = Shape.bits(List.of(shapes));
  }

  static Inference from(int seen) {
    for (Inference inference : values()) {
      if ((seen & ~inference.shapes) == 0) {
        return inference;
      }
    }
    return TEXT;
  }

  Reading reading(String name, Spelling spelling) {
    return new Reading(
        Field.of(name, type, true), spelling.withZone(this == ZONED_DATETIMES), notes(name));
  }

  private List<Note> notes(String name) {
    return switch (this) {
      case NO_VALUES ->
          List.of(
              new Note("empty-column", "Column \"" + name + "\" has no values, so it is text."));
      case MIXED_DATETIMES ->
          List.of(
              new Note(
                  "mixed-offsets",
                  "Column \"%s\" has times with an offset and times without, so it is text. To load them as times, declare it a datetime in a schema and name the timezone."
                      .formatted(name)));
      default -> List.of();
    };
  }
}
