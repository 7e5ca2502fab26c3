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
  private final boolean emptyIsNull;
  private final boolean keepQuotedEmpty;
  private final boolean required;
  private final int surprises;
  private final @Nullable Classifier classifier;
  private final @Nullable Scanner scanner;
  private final Converter converter;

  FieldReader(Reading reading, Storage column, Zone zone) {
    Field field = reading.field();
    Spelling spelling = reading.spelling();
    Declared declared = spelling.declared();
    scanner = Scanner.of(field.type(), spelling, zone);
    nullValues = declared.nullWords();
    strip = declared.trim() || !Converters.keepsSpaces(field, column);
    emptyIsNull = declared.nullValues().contains("");
    keepQuotedEmpty =
        declared.keepQuotedEmpty() && field.type().isText() && Converters.takesAnyText(column);
    required = field.required();
    surprises = Shape.bits(spelling.basis().surprises());
    classifier = surprises == 0 ? null : new Classifier(declared);
    converter = new Converters(spelling, zone).checked(field, scanner, column);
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
    if ((from == to && emptyIsNull && !(quoted && keepQuotedEmpty))
        || (from < to && nullValues.has(text, from, to))
        || (to - from < length && nullValues.has(text, start, start + length))) {
      batch.putNull(cell);
      return required ? REQUIRED : null;
    }
    Fault fault = converter.convert(text, from, to, batch, cell);
    if (classifier == null) {
      return fault;
    }
    // A cell that the column's spelling cannot read may be evidence of another.
    int shapes = scanner == null ? Shape.TEXT.bit() : scanner.shape();
    if (shapes == Shape.TEXT.bit()) {
      shapes = classifier.shape(text, from, to, 0);
    }
    return (shapes & surprises) != 0 ? SURPRISE : fault;
  }
}
