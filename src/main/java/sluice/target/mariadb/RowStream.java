package sluice.target.mariadb;

import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.sql.Binder;
import sluice.target.sql.Spelling;

/**
 * Rows as LOAD DATA reads them: tabs between values, a line for each row. They are encoded as they
 * are read, so the server works on one piece while the next is made.
 */
final class RowStream extends InputStream {
  private static final int PIECE = 32 * 1024;

  private enum Form {
    NUMBER,
    DOUBLE,
    DATE,
    TIME,
    DATETIME,
    UUID,
    HEX
  }

  private final Form[] forms;
  private final Spelling piece = new Spelling();
  private Batch batch = new Batch(List.of());
  private int[] rows = new int[0];
  private int nextRow;
  private int start;

  RowStream(List<Storage> columns) {
    forms = columns.stream().map(RowStream::form).toArray(Form[]::new);
  }

  private static Form form(Storage storage) {
    if (storage instanceof Storage.Floating) {
      return Form.DOUBLE;
    } else if (storage instanceof Storage.Date) {
      return Form.DATE;
    } else if (storage instanceof Storage.Time) {
      return Form.TIME;
    } else if (storage instanceof Storage.Timestamp) {
      return Form.DATETIME;
    } else if (storage instanceof Storage.Uuid) {
      return Form.UUID;
    }
    return storage instanceof Storage.Binary ? Form.HEX : Form.NUMBER;
  }

  /** Starts again, with these rows. */
  RowStream of(Batch values, int[] chosen) {
    batch = values;
    rows = chosen;
    nextRow = 0;
    start = 0;
    piece.clear();
    return this;
  }

  @Override
  public int read() {
    return fill() ? piece.bytes()[start++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, piece.length() - start);
    System.arraycopy(piece.bytes(), start, into, offset, count);
    start += count;
    return count;
  }

  private boolean fill() {
    if (start == piece.length()) {
      start = 0;
      piece.clear();
      while (piece.length() < PIECE && nextRow < rows.length) {
        int first = rows[nextRow++] * batch.width();
        for (int column = 0; column < forms.length; column++) {
          value(forms[column], first + column);
          piece.put(column < forms.length - 1 ? '\t' : '\n');
        }
      }
    }
    return start < piece.length();
  }

  private void value(Form form, int cell) {
    long value = batch.getLong(cell);
    if (batch.isNull(cell)) {
      piece.ascii("\\N");
    } else if (form == Form.UUID) {
      piece.ascii(String.valueOf(batch.text(cell)));
    } else if (form == Form.HEX) {
      piece.ascii(HexFormat.of().formatHex(Binder.bytes(batch, cell)));
    } else if (batch.hasBytes(cell)) {
      escaped(batch.bytes(), batch.offset(cell), batch.offset(cell) + batch.length(cell));
    } else if (form == Form.NUMBER) {
      piece.number(value, batch.scale(cell));
    } else if (form == Form.DOUBLE) {
      piece.ascii(Double.toString(Double.longBitsToDouble(value)));
    } else if (form == Form.DATE) {
      piece.date(value);
    } else if (form == Form.TIME) {
      piece.time(value);
    } else {
      piece.dateTime(value);
    }
  }

  private void escaped(byte[] bytes, int from, int to) {
    int copied = from;
    for (int i = from; i < to; i++) {
      if (bytes[i] == '\\' || bytes[i] == '\t' || bytes[i] == '\n') {
        piece.put(bytes, copied, i - copied).put('\\');
        copied = i;
      }
    }
    piece.put(bytes, copied, to - copied);
  }
}
