package sluice.schema;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evidence about each column of a file, from a sample or from all of it: the shapes of its cells. A
 * survey serves one thread, and those of several threads are merged.
 */
public final class Survey {
  private static final int OFFSETS = Shape.ZONED_DATETIME.bit() | Shape.ZONED_TEXT.bit();

  private final ValueOptions options;
  private final Spelling spelling;
  private final Classifier classifier;
  private final int[] seen;

  public Survey(int width, ValueOptions options) {
    this.options = options;
    spelling = Spelling.named(options);
    classifier = new Classifier(spelling);
    seen = new int[width];
  }

  /** Takes note of a cell. One past the width is passed over; quotes say nothing of a type. */
  public void observe(int position, char[] text, int start, int length, boolean quoted) {
    if (position < seen.length) {
      seen[position] |= classifier.shape(text, start, start + length);
    }
  }

  public void merge(Survey later) {
    Arrays.setAll(seen, position -> seen[position] | later.seen[position]);
  }

  /** The reading of a new column that no schema describes. */
  public Reading infer(int position, String name, boolean wholeFile) {
    return decide(
        position,
        wholeFile,
        shapes ->
            (options.inferTypes() ? Inference.from(shapes) : Inference.TEXT)
                .reading(name, spelling));
  }

  /**
   * The reading of a schema's field, or of a column that exists.
   *
   * @throws SluiceException if no value of the field's type could go into the existing column
   */
  public Reading settle(int position, Field field, @Nullable Storage existing, boolean wholeFile) {
    if (existing == null && field.type() == FieldType.DATETIME) {
      return decide(
          position,
          wholeFile,
          shapes -> new Reading(field, spelling.withZone((shapes & OFFSETS) != 0), List.of()));
    }
    Reading reading = new Reading(field, spelling, List.of());
    if (existing != null) {
      // Refuses an impossible pairing while the job is planned, even for a file without records.
      CellReader.of(reading, existing, options);
    }
    return reading;
  }

  /**
   * Whether a sample is too ambiguous for its reading to be worth trying. Each spelling that is
   * read is either named or has only one meaning, so none is.
   */
  public boolean needsWholeFile(Reading fromSample) {
    return false;
  }

  /**
   * A sample's surprises are found by asking the rule itself what each further shape would change,
   * so no rule can disagree with the check on it.
   */
  private Reading decide(int position, boolean wholeFile, IntFunction<Reading> rule) {
    int shapes = seen[position];
    Reading reading = rule.apply(shapes);
    if (wholeFile) {
      return reading;
    }
    List<Shape> surprises =
        Arrays.stream(Shape.values())
            .filter(shape -> !rule.apply(shapes | shape.bit()).equals(reading))
            .toList();
    return new Reading(
        reading.field(), reading.spelling().withSurprises(surprises), reading.notes());
  }
}
