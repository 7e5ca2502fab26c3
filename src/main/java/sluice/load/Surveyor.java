package sluice.load;

import java.util.Arrays;
import java.util.Map;
import sluice.csv.Layout;
import sluice.csv.RecordHandler;
import sluice.schema.Fault;
import sluice.schema.Field;
import sluice.schema.Survey;
import sluice.schema.ValueOptions;

/** Shows records' cells to a survey. A record of the wrong shape shows nothing. */
final class Surveyor implements RecordHandler {
  private final Width width;
  private final Survey survey;
  private final boolean[] filled;

  // The current record's cells, kept until its width is known.
  private final int[] ends;
  private final boolean[] quoted;
  private char[] text = new char[256];

  Surveyor(Layout layout, ValueOptions options, Map<Integer, Field> fields) {
    this.width = Width.of(layout);
    this.survey = new Survey(width.most(), options, layout.dialect().delimiter(), fields);
    this.ends = new int[width.most() + 1];
    this.filled = new boolean[width.most()];
    this.quoted = new boolean[width.most()];
  }

  Survey survey() {
    return survey;
  }

  boolean filled(int position) {
    return position < filled.length && filled[position];
  }

  void merge(Surveyor later) {
    survey.merge(later.survey);
    for (int position = 0; position < filled.length; position++) {
      filled[position] |= later.filled[position];
    }
  }

  @Override
  public void cell(int record, int position, char[] from, int start, int length, boolean inQuotes) {
    if (position < quoted.length) {
      int end = ends[position] + length;
      if (end > text.length) {
        text = Arrays.copyOf(text, end + end / 2);
      }
      System.arraycopy(from, start, text, ends[position], length);
      ends[position + 1] = end;
      quoted[position] = inQuotes;
    }
  }

  @Override
  public void end(int record, int cells) {
    if (width.allows(cells)) {
      for (int position = 0; position < cells; position++) {
        int length = ends[position + 1] - ends[position];
        survey.observe(position, text, ends[position], length, quoted[position]);
        if (!filled[position]) {
          filled[position] = !Evidence.isBlank(text, ends[position], length);
        }
      }
    }
  }

  @Override
  public void malformed(int record, Fault fault) {
    if (fault.contradicts()) {
      throw new Contradiction();
    }
  }
}
