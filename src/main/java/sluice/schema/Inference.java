package sluice.schema;

import static sluice.schema.Shape.ADDRESS;
import static sluice.schema.Shape.DATE;
import static sluice.schema.Shape.DAY_FIRST;
import static sluice.schema.Shape.DECIMAL;
import static sluice.schema.Shape.EITHER_ORDER;
import static sluice.schema.Shape.LOCAL_DATETIME;
import static sluice.schema.Shape.MONTH_FIRST;
import static sluice.schema.Shape.RESPELT;
import static sluice.schema.Shape.SCORE;
import static sluice.schema.Shape.SHORT_YEAR;
import static sluice.schema.Shape.TIME;
import static sluice.schema.Shape.VERSION;
import static sluice.schema.Shape.ZONED_DATETIME;

import org.jspecify.annotations.Nullable;

/** The rules that turn a column's shapes into its type and spelling. */
final class Inference {
  static final int NUMBERS =
      Shape.bits(Shape.INTEGER, DECIMAL, Shape.NO_LIST, RESPELT) | Marks.ANY | Marks.OTHER_GROUPS;
  static final int ORDERS = Shape.bits(DAY_FIRST, MONTH_FIRST, EITHER_ORDER);

  private static final int LISTS = Shape.bits(Shape.INTEGER, DECIMAL, Shape.COMMA);
  private static final int BOOLEANS = Shape.bits(Shape.BOOLEAN, RESPELT);
  private static final int TIMES = Shape.bits(TIME, Shape.TIME_OR_SCORE, SCORE, RESPELT);
  private static final int DATETIMES = Shape.bits(LOCAL_DATETIME, ZONED_DATETIME);
  private static final int MOMENTS =
      Shape.bits(DATE, VERSION, SHORT_YEAR, RESPELT) | DATETIMES | ORDERS;

  private final Spelling named;
  private final Hints hints;

  Inference(Declared declared, Hints hints) {
    this.named = Spelling.named(declared);
    this.hints = hints;
  }

  /** For a new column: the narrowest type that loses nothing of any cell. */
  Verdict infer(int shapes) {
    if (shapes == 0) {
      return text(Doubt.EMPTY);
    } else if ((shapes & ~NUMBERS) == 0) {
      return numbers(shapes);
    } else if ((shapes & ~BOOLEANS) == 0) {
      return new Verdict(FieldType.BOOLEAN, named, null);
    } else if ((shapes & ~TIMES) == 0) {
      boolean scores = SCORE.in(shapes) && !TIME.in(shapes);
      return scores ? text(Doubt.SCORES) : new Verdict(FieldType.TIME, named, null);
    }
    return (shapes & ~MOMENTS) == 0 ? moments(shapes) : text(null);
  }

  Verdict text(@Nullable Doubt why) {
    return new Verdict(FieldType.STRING, named, why);
  }

  private Verdict numbers(int shapes) {
    Verdict marks = Marks.settle(shapes, FieldType.NUMBER, false, named, hints);
    if (marks.doubt() != null) {
      return text(marks.doubt());
    } else if (shapes == ADDRESS.bit() && named.groupChars().isEmpty()) {
      return text(Doubt.ADDRESSES);
    } else if (shapes == LISTS
        && hints.habit() == Hints.Habit.COMMA_DELIMITED
        && named.declared().decimalChar() == null) {
      return text(Doubt.LISTS);
    }
    int fractions = DECIMAL.bit() | Marks.fractions(marks.spelling().decimalChar());
    return (shapes & fractions) == 0
        ? new Verdict(FieldType.INTEGER, marks.spelling(), null)
        : marks;
  }

  private Verdict moments(int shapes) {
    int days = DATE.bit() | VERSION.bit();
    if (SHORT_YEAR.in(shapes)) {
      return text(Doubt.SHORT_YEARS);
    } else if (ZONED_DATETIME.in(shapes) && (shapes & (days | LOCAL_DATETIME.bit())) != 0) {
      return text(Doubt.MIXED_OFFSETS);
    }
    Verdict order = order(shapes, (shapes & DATETIMES) == 0 ? FieldType.DATE : FieldType.DATETIME);
    if (order.doubt() != null) {
      return text(order.doubt());
    } else if ((shapes & (days | DATETIMES)) == VERSION.bit()) {
      return text(Doubt.VERSIONS);
    }
    return zoned(order, shapes);
  }

  /** For a column whose type is given. A cell of another kind is no evidence. */
  Verdict settle(int shapes, FieldType type, @Nullable Storage existing) {
    boolean whole =
        type == FieldType.INTEGER
            || existing instanceof Storage.Whole
            || (existing instanceof Storage.Decimal d && d.scale() != null && d.scale() <= 0);
    return switch (type) {
      case INTEGER, NUMBER -> Marks.settle(shapes, type, whole, named, hints);
      case DATE -> order(shapes, type);
      case DATETIME -> existing == null ? zoned(order(shapes, type), shapes) : order(shapes, type);
      default -> new Verdict(type, named, null);
    };
  }

  private Verdict order(int shapes, FieldType type) {
    if (named.dateOrder() != null || (shapes & ORDERS) == 0) {
      return new Verdict(type, named, null);
    } else if (DAY_FIRST.in(shapes) && MONTH_FIRST.in(shapes)) {
      return new Verdict(type, named, Doubt.ORDER_CONFLICT);
    }
    DateOrder order = hints.order();
    if (DAY_FIRST.in(shapes) || MONTH_FIRST.in(shapes)) {
      order = DAY_FIRST.in(shapes) ? DateOrder.DMY : DateOrder.MDY;
    }
    return new Verdict(type, named.withOrder(order), order == null ? Doubt.ORDER_OPEN : null);
  }

  private static Verdict zoned(Verdict verdict, int shapes) {
    Spelling spelling = verdict.spelling().withZone(ZONED_DATETIME.in(shapes));
    return new Verdict(verdict.type(), spelling, verdict.doubt());
  }
}
