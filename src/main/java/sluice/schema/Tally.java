package sluice.schema;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The shapes that one column's cells have, with examples for notes to quote. */
final class Tally {
  private static final int FEW_WORDS = 3;
  private static final int LONGEST_WORD = 20;
  private static final int LONGEST_EXAMPLE = 60;

  private final Map<Shape, String> examples = new EnumMap<>(Shape.class);
  private final List<String> words = new ArrayList<>();
  private Words known = Words.of();
  private boolean prose;
  private int shapes;

  void add(int cellShapes, char[] text, int start, int end) {
    if ((cellShapes & ~shapes) != 0) {
      String example = new String(text, start, Math.min(end - start, LONGEST_EXAMPLE));
      Shape.list(cellShapes).forEach(shape -> examples.putIfAbsent(shape, example));
      shapes |= cellShapes;
    }
    if (cellShapes == Shape.TEXT.bit() && !prose && !known.has(text, start, end)) {
      addWord(new String(text, start, Math.min(end - start, LONGEST_WORD + 1)));
    }
  }

  private void addWord(String word) {
    if (!prose && !words.contains(word)) {
      words.add(word);
      known = new Words(words);
      prose =
          words.size() > FEW_WORDS
              || word.length() > LONGEST_WORD
              || word.chars().anyMatch(Character::isDigit);
    }
  }

  void merge(Tally later) {
    shapes |= later.shapes;
    later.examples.forEach(examples::putIfAbsent);
    later.words.forEach(this::addWord);
    prose |= later.prose;
  }

  int shapes() {
    return shapes;
  }

  /** A cell with one of the shapes, preferring one that can be read in only one way. */
  String example(int any) {
    List<Shape> found = Shape.list(any & shapes);
    int sure = any & shapes & ~(Marks.EITHER_DOTS | Marks.EITHER_COMMAS | Shape.EITHER_ORDER.bit());
    return (sure == 0 ? found : Shape.list(sure))
        .stream().findFirst().map(examples::get).orElse("");
  }

  /** Whether more than a few short words are among the cells. */
  boolean prose() {
    return prose;
  }

  /** The cells that are evidence of nothing, if they are only a few short words. */
  List<String> fewWords() {
    return prose ? List.of() : words;
  }
}
