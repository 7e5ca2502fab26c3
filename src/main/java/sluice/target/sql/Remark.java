package sluice.target.sql;

import static java.util.stream.Collectors.joining;

import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.schema.Storage;
import sluice.target.NewColumn;

/**
 * A column's comment, by which a text column remembers a type that its engine lacks. Without it,
 * the next file could put anything there. Sluice's own comments need no escaping in SQL.
 */
public record Remark(String text) {
  private static final Map<Storage, String> KEPT_AS_TEXT =
      Map.of(
          new Storage.Uuid(), "Sluice: UUID",
          new Storage.Json(true), "Sluice: JSON",
          new Storage.Interval(ChronoUnit.SECONDS, 6), "Sluice: duration");

  public static Remark read(@Nullable String comment) {
    return new Remark(Objects.toString(comment, ""));
  }

  public static Remark of(NewColumn column) {
    return new Remark(column.inferred() ? Definitions.INFERRED : "")
        .and(KEPT_AS_TEXT.getOrDefault(column.storage(), ""));
  }

  /** Where a text column is made twice as long, because its engine counts UTF-16 units. */
  public static Remark ofDoubled(NewColumn column) {
    return column.storage() instanceof Storage.Text text && text.maxLength() != Storage.UNBOUNDED
        ? of(column).and(atMost(text.maxLength()))
        : of(column);
  }

  private static String atMost(int characters) {
    return "Sluice: at most " + characters + " characters";
  }

  public Remark and(String words) {
    return new Remark(
        Stream.of(text, words).filter(part -> !part.isEmpty()).collect(joining(". ")));
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  public boolean inferred() {
    return text.contains(Definitions.INFERRED);
  }

  /** What the column is meant to hold. A length is forgotten once someone resizes the column. */
  public Storage narrow(Storage declared) {
    if (!(declared instanceof Storage.Text column)) {
      return declared;
    }
    int half = column.maxLength() / 2;
    if (text.contains(atMost(half))) {
      return new Storage.Text(half, column.maxBytes(), column.padded());
    }
    return KEPT_AS_TEXT.entrySet().stream()
        .filter(kept -> text.contains(kept.getValue()))
        .map(Map.Entry::getKey)
        .findAny()
        .orElse(declared);
  }
}
