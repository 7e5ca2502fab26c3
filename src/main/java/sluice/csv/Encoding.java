package sluice.csv;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.Note;

/**
 * A file's encoding: that of its byte order mark, else the one named, else UTF-8.
 *
 * @param marked whether the file starts with a byte order mark
 */
record Encoding(Charset charset, boolean marked, List<Note> notes) {
  static final String MARK = "\uFEFF";

  /** The mark of UTF-32LE starts with that of UTF-16LE, so it is tried first. */
  private static final List<String> MARKED =
      List.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE");

  static Encoding of(Source source, @Nullable String named) throws IOException {
    byte[] head;
    try (InputStream in = new Content(source)) {
      head = in.readNBytes(4);
    }
    for (String name : MARKED) {
      Charset charset = Charset.forName(name);
      byte[] mark = MARK.getBytes(charset);
      if (Arrays.equals(mark, 0, mark.length, head, 0, Math.min(mark.length, head.length))) {
        boolean agrees = named == null || name.startsWith(named);
        return new Encoding(charset, true, agrees ? List.of() : List.of(overruled(name, named)));
      }
    }
    Charset charset = named == null ? StandardCharsets.UTF_8 : Charset.forName(named);
    return new Encoding(charset, false, List.of());
  }

  /** A rejects file is in UTF-8, which Excel recognises only by its mark. */
  String rejectsMark() {
    return marked || !charset.equals(StandardCharsets.UTF_8) ? MARK : "";
  }

  private static Note overruled(String marked, @Nullable String named) {
    return new Note(
        "encoding",
        "The file starts with the byte order mark of %s, so it is read as that and not as %s."
            .formatted(marked, named));
  }
}
