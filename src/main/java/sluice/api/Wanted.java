package sluice.api;

import jakarta.ws.rs.core.HttpHeaders;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a request wants of a query's rows: their form, and how many. */
record Wanted(Format format, boolean raw, long rows) {

  enum Format {
    JSON,
    CSV,
    VALUE
  }

  static Wanted of(
      @Nullable String format, @Nullable String raw, @Nullable String limit, HttpHeaders headers) {
    Format chosen =
        Query.choice("format", format, Format.class, f -> f.name().toLowerCase(Locale.ROOT));
    if (chosen == null) {
      chosen = Formats.wantsCsv(null, headers) ? Format.CSV : Format.JSON;
    }
    Integer most = Query.number("limit", limit, 1, Integer.MAX_VALUE);
    return new Wanted(chosen, Formats.raw(raw), most == null ? Long.MAX_VALUE : most);
  }
}
