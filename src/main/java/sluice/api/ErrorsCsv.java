package sluice.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.job.JobError;

/** A job's errors as a CSV file that is safe to open in a spreadsheet. */
record ErrorsCsv(Iterable<JobError> errors) implements StreamingOutput {
  private static final CsvFactory CSV = new CsvFactory();
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*+[=+\\-@＝＋－＠]");

  @Override
  public void write(OutputStream out) throws IOException {
    Writer text = new OutputStreamWriter(out, UTF_8);
    // Without a byte order mark, Excel reads UTF-8 as the local code page.
    text.write('\uFEFF');
    // Not closed after a failure: that would end the response as if the file were complete.
    JsonGenerator csv = CSV.createGenerator(text);
    row(csv, "chunk", "line", "column", "code", "value", "message", "constraint");
    for (JobError error : errors) {
      row(
          csv,
          Integer.toString(error.chunk()),
          Long.toString(error.line()),
          error.column(),
          error.code().code(),
          error.value(),
          error.message(),
          error.constraint());
    }
    csv.close();
  }

  private static void row(JsonGenerator csv, @Nullable String... cells) throws IOException {
    csv.writeStartArray();
    for (String cell : cells) {
      csv.writeString(cell == null ? "" : FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell);
    }
    csv.writeEndArray();
  }
}
