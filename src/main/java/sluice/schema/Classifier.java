package sluice.schema;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a cell's shapes by trying each spelling that the caller left open. One thread only. */
final class Classifier {
  private final Words nullValues;
  private final Scanner[] forFigures;
  private final Scanner[] forWords;
  private final boolean bareNumber;
  private @Nullable Scanner last;

  Classifier(Declared declared) {
    nullValues = declared.nullWords();
    bareNumber = declared.bareNumber();
    Spelling named = Spelling.named(declared);
    Stream<Character> decimals =
        declared.decimalChar() == null ? Stream.of('.', ',') : Stream.of(declared.decimalChar());
    Stream<DateOrder> orders =
        declared.dateOrder() == null
            ? Arrays.stream(DateOrder.values())
            : Stream.of(declared.dateOrder());
    Scanner[] moments =
        orders.map(o -> new MomentScanner(named.withOrder(o), Zone.UTC)).toArray(Scanner[]::new);
    Stream<Scanner> numbers = decimals.map(d -> new NumberScanner(Marks.withAnyGroups(named, d)));
    forFigures = Stream.concat(numbers, Arrays.stream(moments)).toArray(Scanner[]::new);
    forWords = new Scanner[] {moments[0], new BooleanScanner(named)};
  }

  /** Those of the last cell, which was a {@link Shape#DECIMAL}. */
  Digits digits() {
    return ((NumberScanner) Objects.requireNonNull(last)).digits();
  }

  /** The cell's {@link Shape#bit}s, or zero if a typed column would take it for null. */
  int shape(char[] text, int start, int end) {
    int from = Spaces.skip(text, start, end);
    int to = Spaces.skipBack(text, from, end);
    if (from == to || nullValues.has(text, from, to) || nullValues.has(text, start, end)) {
      return 0;
    }
    boolean word = bareNumber && Character.isLetter(text[from]);
    for (Scanner scanner : word ? forWords : forFigures) {
      scanner.scan(text, from, to);
      if (scanner.shape() != Shape.TEXT.bit()) {
        last = scanner;
        return scanner.shape();
      }
    }
    return Shape.TEXT.bit();
  }
}
