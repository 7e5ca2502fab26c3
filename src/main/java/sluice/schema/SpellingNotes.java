package sluice.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tells the caller what was detected of a column, and which option overrides it. */
final class SpellingNotes {
  private SpellingNotes() {}

  static List<Note> of(String column, Verdict verdict, Tally tally) {
    Doubt doubt = verdict.doubt();
    if (doubt != null) {
      return List.of(doubt.note(column, tally));
    }
    Spelling spelling = verdict.spelling();
    Declared declared = spelling.declared();
    List<Note> notes = new ArrayList<>();
    String has = "Column \"" + column + "\" is read with ";
    if (declared.decimalChar() == null && spelling.decimalChar() == ',') {
      String example = tally.example(Marks.fractions(','));
      if (!example.isEmpty()) {
        notes.add(note("decimal-comma", has + "a decimal comma", example, "decimalChar"));
      }
    }
    if (declared.groupChar() == null) {
      for (char mark : spelling.groupChars().toCharArray()) {
        String example = tally.example(Marks.showing(mark));
        String how = has + "\"" + mark + "\" between thousands";
        notes.add(note("thousands-mark", how, example, "groupChar or decimalChar"));
      }
    }
    if (declared.dateOrder() == null && spelling.dateOrder() != null) {
      String how = spelling.dateOrder() == DateOrder.DMY ? "the day first" : "the month first";
      notes.add(note("date-order", has + how, tally.example(Inference.ORDERS), "dateOrder"));
    } else if (Shape.RESPELT.in(tally.shapes()) && isRespelt(verdict.type())) {
      String how =
          "Column \"%s\" has %ss in another spelling".formatted(column, verdict.type().code());
      String example = tally.example(Shape.RESPELT.bit());
      notes.add(note("value-spelling", how, example, "a schema or inferTypes=false"));
    }
    return notes;
  }

  private static boolean isRespelt(FieldType type) {
    return switch (type) {
      case BOOLEAN, DATE, TIME, DATETIME -> true;
      default -> false;
    };
  }

  private static Note note(String code, String decision, String example, String option) {
    return new Note(
        code, "%s, as in \"%s\". To override that, use %s.".formatted(decision, example, option));
  }

  /** For a column that would have the type, but for some words. */
  static Note words(String column, FieldType type, List<String> words, boolean wholeFile) {
    return new Note(
        "null-words",
        "Column \"%s\" is text because of %s; its other values%s are %ss. If that means no value, add %s."
            .formatted(
                column,
                words.stream().collect(Collectors.joining("\", \"", "\"", "\"")),
                wholeFile ? "" : " at the start of the file",
                type.code(),
                words.stream().collect(Collectors.joining("&nullValues=", "nullValues=", ""))));
  }
}
