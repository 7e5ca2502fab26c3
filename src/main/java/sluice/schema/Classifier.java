package sluice.schema;

/** Tells a cell's shape by trying each scanner. One thread only. */
final class Classifier {
  private final Words nullValues;
  private final NumberScanner numbers;
  private final MomentScanner moments;
  private final BooleanScanner booleans = new BooleanScanner();

  Classifier(Spelling spelling) {
    nullValues = new Words(spelling.nullValues());
    numbers = new NumberScanner(spelling);
    moments = new MomentScanner(spelling, Zone.UTC);
  }

  /** The cell's {@link Shape#bit}, or zero if a typed column would take it for null. */
  int shape(char[] text, int start, int end) {
    int from = Spaces.skip(text, start, end);
    int to = Spaces.skipBack(text, from, end);
    if (from == to || nullValues.has(text, from, to) || nullValues.has(text, start, end)) {
      return 0;
    } else if (numbers.scan(text, from, to)) {
      return numbers.shape();
    } else if (moments.scan(text, from, to)) {
      return moments.shape();
    }
    booleans.scan(text, from, to);
    return booleans.shape();
  }
}
