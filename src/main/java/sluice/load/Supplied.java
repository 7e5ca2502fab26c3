package sluice.load;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import sluice.csv.Chunk;
import sluice.schema.Generated;
import sluice.schema.Storage;

/** The text of a column that is not in the file: a constant, or a schema's generated value. */
@FunctionalInterface
interface Supplied {

  char[] text(Chunk chunk, int record);

  static Supplied of(PlannedColumn column, Storage storage, LoadRequest request) {
    if (column.constant() != null) {
      return always(column.constant());
    }
    Generated generated = Objects.requireNonNull(column.reading().field().generated());
    return switch (generated) {
      case RECORD_NUMBER -> (chunk, record) -> Long.toString(chunk.number(record)).toCharArray();
      case LINE -> (chunk, record) -> Long.toString(chunk.line(record)).toCharArray();
      case FILE_NAME -> always(request.file().name());
      case JOB_ID -> always(request.job().toString());
      case LOAD_TIME -> always(time(request, storage));
    };
  }

  private static Supplied always(String value) {
    char[] text = value.toCharArray();
    return (chunk, record) -> text;
  }

  /** To the second, which every column can hold; in the job's zone where the column has none. */
  private static String time(LoadRequest request, Storage storage) {
    Instant time = Instant.ofEpochSecond(request.time().getEpochSecond());
    LocalDateTime local = LocalDateTime.ofInstant(time, request.options().values().timezone());
    if (storage instanceof Storage.Date) {
      return local.toLocalDate().toString();
    }
    return storage instanceof Storage.Timestamp timestamp && !timestamp.zoned()
        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local)
        : time.toString();
  }
}
