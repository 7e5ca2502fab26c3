package sluice.schema;

import java.util.Arrays;
import java.util.List;

/** A few words, against which a cell is matched without making a string of it. */
final class Words {
  private final char[][] words;

  Words(List<String> words) {
    this.words = words.stream().map(String::toCharArray).toArray(char[][]::new);
  }

  static Words of(String... words) {
    return new Words(List.of(words));
  }

  boolean has(char[] text, int start, int end) {
    for (char[] word : words) {
      if (word.length == end - start && Arrays.equals(word, 0, word.length, text, start, end)) {
        return true;
      }
    }
    return false;
  }

  /** For words in lower case. */
  boolean hasInAnyCase(char[] text, int start, int end) {
    for (char[] word : words) {
      if (word.length == end - start && startsWith(text, start, word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean startsWith(char[] text, int start, char[] word) {
    for (int i = 0; i < word.length; i++) {
      char c = text[start + i];
      if (Character.toLowerCase(c) != word[i]) {
        return false;
      }
    }
    return true;
  }
}
