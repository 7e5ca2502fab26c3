package sluice.schema;

import org.jspecify.annotations.Nullable;

/** The only kind of cell reader, so that a cell costs one virtual call: that of its converter. */
final class FieldReader implements CellReader {
  private static final Fault REQUIRED =
      new Fault(ErrorCode.CONSTRAINT_ERROR, "a value is required, but the cell has none.");
  private static final Fault SURPRISE =
      new Fault(
          ErrorCode.TYPE_ERROR,
          '"' + Fault.VALUE + "\" is unlike the column's values at the start of the file.",
          true);

  private final Words nullValues;
  private final boolean strip;
  private final boolean keepQuotedEmpty;
  private final boolean required;
  private final int surprises;
  private final @Nullable Scanner scanner;
  private final Converter converter;

  FieldReader(Reading reading, Storage column, Zone zone) {
    Field field = reading.field();
    Spelling spelling = reading.spelling();
    scanner = Scanner.of(field.type(), spelling, zone);
    nullValues = new Words(spelling.nullValues());
    strip = spelling.trim() || scanner != null || !Converters.keepsSpaces(column);
    keepQuotedEmpty =
        spelling.keepQuotedEmpty() && field.type().isText() && Converters.takesAnyText(column);
    required = field.required();
    surprises = Shape.bits(spelling.surprises());

    Converter checked = new Converters(spelling, zone).checked(field, scanner, column);
    converter = scanner == null && surprises != 0 ? watched(checked, spelling, surprises) : checked;
  }

  /** Text has no scanner to notice a surprise, so it is surveyed as it is read. */
  private static Converter watched(Converter converter, Spelling spelling, int surprises) {
    Classifier classifier = new Classifier(spelling);
    return (text, start, end, batch, cell) ->
        (classifier.shape(text, start, end) & surprises) != 0
            ? SURPRISE
            : converter.convert(text, start, end, batch, cell);
  }

  @Override
  public @Nullable Fault read(
      char[] text, int start, int length, boolean quoted, Batch batch, int cell) {
    int from = start;
    int to = start + length;
    if (strip) {
      from = Spaces.skip(text, from, to);
      to = Spaces.skipBack(text, from, to);
    }
    if ((from == to && !(quoted && keepQuotedEmpty))
        || (from < to && nullValues.has(text, from, to))
        || (to - from < length && nullValues.has(text, start, start + length))) {
      batch.putNull(cell);
      return required ? REQUIRED : null;
    }
    Fault fault = converter.convert(text, from, to, batch, cell);
    return scanner != null && (scanner.shape() & surprises) != 0 ? SURPRISE : fault;
  }
}
