package sluice.load;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sluice.target.FatalRefusal;
import sluice.target.Refusal;
import sluice.target.WriteResult;
import sluice.target.WriteResult.Refused;
import sluice.target.WriteResult.Written;
import sluice.target.Writer;

/**
 * The records whose refusal ends the whole transaction, as a trigger's can. After the first, the
 * load starts again and offers rows one by one, which shows whose fault each is. A record that is
 * known to be one is rejected without being offered: the rows before it are the same, and so would
 * its fate be.
 */
final class Casualties {
  /** Each costs another pass over the rows before it. */
  private static final int MOST = 100;

  private final Map<Long, Refusal> byRecord = new HashMap<>();
  private boolean met;

  /** Whether to start again after a {@link FatalRefusal}. */
  boolean bearable() {
    return byRecord.size() <= MOST;
  }

  void write(Converted chunk, Writer writer, List<String> columns, Pace pace) {
    if (met) {
      writeOneByOne(chunk, writer, new Reasons(columns));
      return;
    }
    try {
      Sifter.write(chunk, writer, columns, pace);
    } catch (FatalRefusal e) {
      met = true;
      throw e;
    }
  }

  private void writeOneByOne(Converted chunk, Writer writer, Reasons reasons) {
    for (int row : chunk.rows()) {
      WriteResult result = offer(chunk, row, writer);
      if (result instanceof Written written) {
        chunk.updated(written.updated());
      } else if (result instanceof Refused refused) {
        Refusal refusal = refused.refusal();
        chunk.refused(row, reasons.error(refusal, chunk.batch(), row), refusal.selfReference());
      }
    }
  }

  private WriteResult offer(Converted chunk, int row, Writer writer) {
    long number = chunk.chunk().number(row);
    Refusal known = byRecord.get(number);
    if (known != null) {
      return new Refused(known, row);
    }
    try {
      return writer.write(chunk.batch(), new int[] {row});
    } catch (FatalRefusal e) {
      byRecord.put(number, e.refusal());
      throw e;
    }
  }
}
