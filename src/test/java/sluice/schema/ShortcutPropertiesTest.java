package sluice.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Each quick way to read a cell gives what the general one does. */
class ShortcutPropertiesTest {
  @Provide
  Arbitrary<String> numbers() {
    return Combinators.combine(
            Arbitraries.of("", "", "-", "+"),
            Arbitraries.strings().withChars("0019").ofMaxLength(19),
            Arbitraries.of("", ".", ",", " ", "e"),
            Arbitraries.strings().withChars("0019.,").ofMaxLength(5))
        .as((sign, whole, mark, rest) -> sign + whole + mark + rest);
  }

  @Property(seed = "1", tries = 20_000)
  void aUsualNumberIsReadAsAnyOther(@ForAll("numbers") String cell, @ForAll boolean comma) {
    Spelling spelling = Marks.withAnyGroups(Spelling.CANONICAL, comma ? ',' : '.');
    NumberScanner quick = new NumberScanner(spelling);
    NumberScanner general = new NumberScanner(spelling);
    char[] text = ("1" + cell + "1").toCharArray();
    boolean read = general.scanAny(text, 1, text.length - 1);
    assertThat(quick.scan(text, 1, text.length - 1)).isEqualTo(read);
    assertThat(quick.shape()).isEqualTo(general.shape());
    if (read) {
      assertThat(quick.canonical()).isEqualTo(general.canonical());
      assertThat(quick.nearest(text, false)).isEqualTo(general.nearest(text, false));
    }
  }

  @Provide
  Arbitrary<String> moments() {
    Arbitrary<String> part = Arbitraries.of("1", "05", "12", "31", "123", "0000", "2024", "9999");
    return Combinators.combine(
            part,
            part,
            part,
            Arbitraries.of("", ".", "/", "-", ":", ",", " "),
            Arbitraries.of("", "", " 8:15", " 1:05 PM", "T23:00-05:00", "-"))
        .as((first, second, third, mark, time) -> String.join(mark, first, second, third) + time);
  }

  @Property(seed = "2", tries = 20_000)
  void earlierCellsDoNotChangeTheShapeOfACell(@ForAll("moments") String cell, @ForAll boolean us) {
    Classifier classifier = new Classifier(Declared.by(ValueOptions.DEFAULT));
    int earlier = Shape.bits(Shape.DATE, us ? Shape.MONTH_FIRST : Shape.DAY_FIRST);
    assertThat(classifier.shape(cell.toCharArray(), 0, cell.length(), earlier))
        .isEqualTo(classifier.shape(cell.toCharArray(), 0, cell.length(), 0));
  }

  @Provide
  Arbitrary<String> json() {
    return Arbitraries.of("{", "}", "[", "]", "{\"a\":", ",\"a\":", "1", "1.50", "\"\\u0000\"", ",")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "3", tries = 3000)
  void jsonIsJudgedAlikeWithATreeAndWithout(@ForAll("json") String cell, @ForAll boolean array) {
    String schema = "{\"fields\": [{\"name\": \"c\", \"type\": \"%s\", \"constraints\": {%s}}]}";
    List<String> results =
        List.of("", "\"maxLength\": 99").stream()
            .map(limit -> TableSchema.read(schema.formatted(array ? "array" : "object", limit)))
            .map(read -> Cells.of(read.fields().get(0), Cells.column("jsonb"), null).read(cell))
            .toList();
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  @Test
  void lettersAreThoseOfUnicode() {
    for (char c = 0; c < 0x500; c++) {
      assertThat(Letters.is(c)).isEqualTo(Character.isLetter(c));
      assertThat(Letters.lower(c)).isEqualTo(Character.toLowerCase(c));
    }
  }
}
