package sluice.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which converter takes a field's values into which column. */
final class Converters {
  private static final Storage.Calendar ALL_DAYS =
      new Storage.Calendar(LocalDate.MIN, LocalDate.MAX, true);

  private final Spelling spelling;
  private final Zone zone;

  Converters(Spelling spelling, Zone zone) {
    this.spelling = spelling;
    this.zone = zone;
  }

  /** Whether spaces around a value are part of it in such a column. */
  static boolean keepsSpaces(Storage column) {
    return takesAnyText(column) || column instanceof Storage.Json;
  }

  /** The spaces around a list of strings belong to its first and last item. */
  static boolean keepsSpaces(Field field, Storage column) {
    Items items = field.items();
    return items == null ? field.type().isText() && keepsSpaces(column) : items.type().isText();
  }

  static boolean takesAnyText(Storage column) {
    return column instanceof Storage.Text
        || column instanceof Storage.Choice
        || column instanceof Storage.Native;
  }

  /** Converts a field's values, and holds each to the field's constraints. */
  Converter checked(Field field, @Nullable Scanner scanner, Storage column) {
    Syntax syntax = Syntax.of(field);
    if (syntax != null) {
      return parsed(field, syntax, column);
    }
    Converter converter = of(field, scanner, column);
    List<Check> checks =
        scanner == null
            ? Checks.onText(field.constraints(), column)
            : Checks.onValue(field, scanner, column, zone);
    for (Check check : checks) {
      converter = check.after(converter);
    }
    return converter;
  }

  private Converter parsed(Field field, Syntax syntax, Storage column) {
    Syntax.Rendering own = syntax.into(column);
    if (own == null && !takesAnyText(column)) {
      throw mismatch(field, column);
    }
    Syntax.Rendering rendering = own == null ? Syntax.Rendering.AS_WRITTEN : own;
    Converter store = canonical().ofColumn(column, false);
    ValueChecks checks = new ValueChecks(field.constraints(), syntax);
    Fault malformed = Fault.type("is not " + syntax.expected() + ".");
    Converter byTree =
        (text, start, end, batch, cell) -> {
          String written = new String(text, start, end - start);
          JsonNode value = syntax.parse(written);
          if (value == null) {
            return malformed;
          }
          Fault fault = checks.check(value);
          return fault == null
              ? store.convert(rendering.apply(written, value), batch, cell)
              : fault;
        };
    if (!checks.isEmpty()) {
      return byTree;
    }
    return (text, start, end, batch, cell) -> {
      if (start < end && syntax.isLeftTo(column, text[start])) {
        Fault fault = store.convert(text, start, end, batch, cell);
        if (fault == null || fault.code() == ErrorCode.TYPE_ERROR) {
          return fault == null ? null : malformed;
        }
      }
      return byTree.convert(text, start, end, batch, cell);
    };
  }

  private static SluiceException mismatch(Field field, Storage column) {
    return new SluiceException(
        "schema-mismatch",
        "The field \"%s\" has the type %s, which its column of type %s cannot hold. Change the type in the schema, or load into another column."
            .formatted(field.name(), field.type().code(), FieldType.of(column).code()));
  }

  /** The converter that leaves each of the field's values in the scanner, if its type has one. */
  private Converter of(Field field, @Nullable Scanner scanner, Storage column) {
    FieldType type = field.type();
    if (scanner == null) {
      // The field says that the cell is text, so 007 must not quietly become 7.
      Converter plain = ofColumn(column, FieldType.of(column) != FieldType.BOOLEAN);
      String format = field.notation().format();
      return format == null ? plain : StringFormats.converter(format, column, plain);
    }
    Converter direct = direct(scanner, type, field.inferred(), column);
    if (direct != null) {
      return direct;
    }
    if (!takesCanonical(type, column)) {
      throw mismatch(field, column);
    }
    Converter store = canonical().ofColumn(column, false);
    Check wellFormed = wellFormed(type, scanner);
    return (text, start, end, batch, cell) -> {
      Fault fault = wellFormed.check(text, start, end);
      return fault == null ? store.convert(spell(type, scanner), batch, cell) : fault;
    };
  }

  /** Equal values get equal text: the integer 1.0 is 1, and a date has no midnight after it. */
  static String spell(FieldType type, Scanner scanner) {
    if (type == FieldType.INTEGER && scanner instanceof NumberScanner numbers) {
      return numbers.digits().withoutFraction();
    } else if (type == FieldType.DATE && scanner instanceof MomentScanner moments) {
      return moments.date();
    }
    return scanner.canonical();
  }

  /** Checks that a text is a value of the type, whatever the column, and scans it. */
  static Check wellFormed(FieldType type, Scanner scanner) {
    Storage roomy = roomy(type);
    // Which instant a local time is does not matter here, so no zone may refuse it.
    Converters anywhere = new Converters(Spelling.CANONICAL, Zone.UTC);
    Converter converter = Objects.requireNonNull(anywhere.direct(scanner, type, false, roomy));
    Batch scratch = new Batch(List.of(roomy));
    return (text, start, end) -> {
      scratch.reset(1);
      return converter.convert(text, start, end, scratch, 0);
    };
  }

  private static boolean takesCanonical(FieldType type, Storage column) {
    return takesAnyText(column)
        || switch (type) {
          case INTEGER -> column instanceof Storage.Json || column instanceof Storage.Bool;
          case NUMBER, BOOLEAN -> column instanceof Storage.Json;
          case TIME -> column instanceof Storage.Interval;
          default -> false;
        };
  }

  /** A column that holds every value of the type. */
  private static Storage roomy(FieldType type) {
    return switch (type) {
      case INTEGER, NUMBER -> Storage.Decimal.ANY;
      case BOOLEAN -> new Storage.Bool();
      case TIME -> new Storage.Time(ClockScanner.TICK_DIGITS, true);
      case DATE, DATETIME -> new Storage.Timestamp(ClockScanner.TICK_DIGITS, true, ALL_DAYS);
      default -> Storage.Text.ANY;
    };
  }

  private @Nullable Converter direct(
      Scanner scanner, FieldType type, boolean plainOnly, Storage column) {
    if (scanner instanceof NumberScanner numbers) {
      return NumberConverter.of(numbers, type, plainOnly, column);
    } else if (scanner instanceof BooleanScanner booleans) {
      boolean holdsBits = column instanceof Storage.Bool || column instanceof Storage.Whole;
      return holdsBits ? new BooleanConverter(booleans, plainOnly) : null;
    }
    MomentScanner moments = (MomentScanner) scanner;
    if (type != FieldType.TIME) {
      return TimestampConverter.of(moments, type, zone, column);
    }
    return column instanceof Storage.Time time ? new TimeConverter(moments, zone, time) : null;
  }

  /** Reads text as the column's own type. */
  private Converter ofColumn(Storage column, boolean plainOnly) {
    FieldType type = FieldType.of(column);
    Scanner scanner = Scanner.of(type, spelling, zone);
    Converter scanned = scanner == null ? null : direct(scanner, type, plainOnly, column);
    if (scanned != null) {
      return scanned;
    } else if (column instanceof Storage.Text text) {
      return new TextConverter(text);
    } else if (column instanceof Storage.Choice choice) {
      return Checks.oneOf(choice.labels()).after(TextConverter.ANY);
    } else if (column instanceof Storage.Interval interval) {
      return new IntervalConverter(interval);
    } else if (column instanceof Storage.Uuid) {
      return HexConverters::uuid;
    } else if (column instanceof Storage.Binary binary) {
      return HexConverters.binary(binary);
    } else if (column instanceof Storage.Json json) {
      return new JsonConverter(json);
    } else if (column instanceof Storage.Tuple tuple) {
      return new TupleConverter(
          tuple, tuple.parts().stream().map(part -> canonical().ofColumn(part, false)).toList());
    } else if (column instanceof Storage.Array array) {
      return new ArrayConverter(array.element(), canonical().ofColumn(array.element(), false));
    }
    return TextConverter.ANY;
  }

  private Converters canonical() {
    return new Converters(Spelling.CANONICAL, zone);
  }
}
