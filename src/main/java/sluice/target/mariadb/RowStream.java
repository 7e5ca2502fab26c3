package sluice.target.mariadb;

import java.io.InputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.sql.Binder;

/**
 * Rows as LOAD DATA reads them: tabs between values, a line for each row. They are encoded as they
 * are read, so the server works on one piece while the next is made.
 */
final class RowStream extends InputStream {
  private static final int PIECE = 32 * 1024;

  /** Room for any value without bytes, and the separator after it. */
  private static final int SHORT_VALUE = 48;

  private static final long TICKS_PER_DAY = 86_400 * Storage.TICKS_PER_SECOND;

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
  private Batch batch = new Batch(List.of());
  private int[] rows = new int[0];
  private int nextRow;
  private byte[] buffer = new byte[2 * PIECE];
  private int start;
  private int end;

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
    end = 0;
    return this;
  }

  @Override
  public int read() {
    return fill() ? buffer[start++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, end - start);
    System.arraycopy(buffer, start, into, offset, count);
    start += count;
    return count;
  }

  private boolean fill() {
    if (start == end) {
      start = 0;
      end = 0;
      while (end < PIECE && nextRow < rows.length) {
        int first = rows[nextRow++] * batch.width();
        for (int column = 0; column < forms.length; column++) {
          value(forms[column], first + column);
          put('\t');
        }
        buffer[end - 1] = '\n';
      }
    }
    return start < end;
  }

  private void value(Form form, int cell) {
    int room = SHORT_VALUE + (batch.hasBytes(cell) ? 2 * batch.length(cell) : 0);
    if (buffer.length - end < room) {
      buffer = Arrays.copyOf(buffer, Math.max(end + room, 2 * buffer.length));
    }
    long value = batch.getLong(cell);
    if (batch.isNull(cell)) {
      ascii("\\N");
    } else if (form == Form.UUID) {
      ascii(String.valueOf(batch.text(cell)));
    } else if (form == Form.HEX) {
      ascii(HexFormat.of().formatHex(Binder.bytes(batch, cell)));
    } else if (batch.hasBytes(cell)) {
      escaped(batch.bytes(), batch.offset(cell), batch.length(cell));
    } else if (form == Form.NUMBER) {
      number(value, batch.scale(cell));
    } else if (form == Form.DOUBLE) {
      ascii(Double.toString(Double.longBitsToDouble(value)));
    } else if (form == Form.DATE) {
      date(value);
    } else if (form == Form.TIME) {
      time(value);
    } else {
      date(Math.floorDiv(value, TICKS_PER_DAY));
      put(' ');
      time(Math.floorMod(value, TICKS_PER_DAY));
    }
  }

  private void escaped(byte[] bytes, int offset, int length) {
    byte[] out = buffer;
    int at = end;
    for (int i = offset; i < offset + length; i++) {
      byte next = bytes[i];
      if (next == '\\' || next == '\t' || next == '\n') {
        out[at++] = '\\';
      }
      out[at++] = next;
    }
    end = at;
  }

  private void number(long unscaled, int scale) {
    if (unscaled < 0) {
      put('-');
    }
    int count = 1;
    for (long rest = unscaled / 10; rest != 0; rest /= 10) {
      count++;
    }
    digits(unscaled, Math.max(count, scale + 1));
    if (scale > 0) {
      System.arraycopy(buffer, end - scale, buffer, end - scale + 1, scale);
      buffer[end++ - scale] = '.';
    }
  }

  private void date(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    digits(date.getYear(), 4);
    put('-');
    digits(date.getMonthValue(), 2);
    put('-');
    digits(date.getDayOfMonth(), 2);
  }

  private void time(long ticks) {
    long seconds = ticks / Storage.TICKS_PER_SECOND;
    digits(seconds / 3600, 2);
    put(':');
    digits(seconds / 60 % 60, 2);
    put(':');
    digits(seconds % 60, 2);
    long micros = ticks % Storage.TICKS_PER_SECOND / 10;
    if (micros != 0) {
      put('.');
      digits(micros, 6);
    }
  }

  /** So many digits, without the sign. */
  private void digits(long value, int count) {
    long rest = value;
    for (int at = end + count - 1; at >= end; at--) {
      buffer[at] = (byte) ('0' + Math.abs(rest % 10));
      rest /= 10;
    }
    end += count;
  }

  private void ascii(String text) {
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i));
    }
  }

  private void put(char c) {
    buffer[end++] = (byte) c;
  }
}
