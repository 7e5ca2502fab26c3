package sluice.target.mariadb;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.export.Prepare;
import org.mariadb.jdbc.message.ClientMessage;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.sql.Inserts;
import sluice.target.sql.Spelling;

/**
 * Rows as COM_STMT_BULK_EXECUTE commands. All are sent before any answer is read, so the server
 * works on one while the next is made.
 */
final class BulkPackets implements ClientMessage {
  private static final int BULK_EXECUTE = 0xFA;
  private static final short TYPES_FOLLOW = 128;
  private static final int VALUE = 0;
  private static final int NULL = 1;

  private final Prepare statement;
  private final Form[] forms;
  private final Inserts.Size size;
  private final Batch batch;
  private final int[] rows;
  private final Spelling digits = new Spelling();

  BulkPackets(
      Prepare statement, List<Storage> columns, Inserts.Size size, Batch batch, int[] rows) {
    this.statement = statement;
    this.forms = Form.of(columns);
    this.size = size;
    this.batch = batch;
    this.rows = rows;
  }

  /** Returns how many answers will come. */
  @Override
  public int encode(Writer out, Context context) throws IOException {
    int packets = 0;
    for (int next = 0; next < rows.length; packets++) {
      int end = next + size.fitting(batch, rows, next);
      head(out);
      while (next < end) {
        row(out, rows[next++] * batch.width());
      }
      out.flush();
    }
    return packets;
  }

  private void head(Writer out) throws IOException {
    out.initPacket();
    out.writeByte(BULK_EXECUTE);
    out.writeInt(statement.getStatementId());
    out.writeShort(TYPES_FOLLOW);
    for (Form form : forms) {
      out.writeShort((short) type(form).get());
    }
  }

  private static DataType type(Form form) {
    return switch (form) {
      case WHOLE -> DataType.BIGINT;
      case DECIMAL -> DataType.DECIMAL;
      case DOUBLE -> DataType.DOUBLE;
      case DATE -> DataType.DATE;
      case TIME -> DataType.TIME;
      case DATETIME -> DataType.DATETIME;
      case BINARY -> DataType.BLOB;
      case UUID, TEXT -> DataType.VARSTRING;
    };
  }

  private void row(Writer out, int first) throws IOException {
    for (int column = 0; column < forms.length; column++) {
      if (batch.isNull(first + column)) {
        out.writeByte(NULL);
      } else {
        out.writeByte(VALUE);
        value(out, forms[column], first + column);
      }
    }
  }

  private void value(Writer out, Form form, int cell) throws IOException {
    long value = batch.getLong(cell);
    if (form == Form.WHOLE || form == Form.DOUBLE) {
      out.writeLong(value);
    } else if (form == Form.UUID) {
      spelled(out, digits.clear().ascii(String.valueOf(batch.text(cell))));
    } else if (batch.hasBytes(cell)) {
      out.writeLength(batch.length(cell));
      out.writeBytes(batch.bytes(), batch.offset(cell), batch.length(cell));
    } else if (form == Form.DECIMAL) {
      spelled(out, digits.clear().number(value, batch.scale(cell)));
    } else if (form == Form.DATE) {
      out.writeByte(4); // Each of these starts with its length.
      date(out, value);
    } else if (form == Form.TIME) {
      out.writeByte(12);
      out.writeByte(0); // Not negative,
      out.writeInt(0); // and no whole days.
      time(out, value);
    } else {
      out.writeByte(11);
      date(out, Math.floorDiv(value, Spelling.TICKS_PER_DAY));
      time(out, Math.floorMod(value, Spelling.TICKS_PER_DAY));
    }
  }

  private static void spelled(Writer out, Spelling text) throws IOException {
    out.writeLength(text.length());
    out.writeBytes(text.bytes(), 0, text.length());
  }

  private static void date(Writer out, long epochDay) throws IOException {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    out.writeShort((short) date.getYear());
    out.writeByte(date.getMonthValue());
    out.writeByte(date.getDayOfMonth());
  }

  private static void time(Writer out, long ticks) throws IOException {
    int seconds = (int) (ticks / Storage.TICKS_PER_SECOND);
    out.writeByte(seconds / 3600);
    out.writeByte(seconds / 60 % 60);
    out.writeByte(seconds % 60);
    out.writeInt((int) (ticks % Storage.TICKS_PER_SECOND / 10));
  }
}
