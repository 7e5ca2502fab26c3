package sluice.schema;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Admits a field's pattern. RE2/J matches in linear time, but compiles a pattern of any size. */
final class Patterns {
  private static final int MAX_SIZE = 10_000;
  private static final int MAX_DEPTH = 100;

  /** Quoted text, an escape, a class, a counted repetition with its last number, or a character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(\\\\Q.*?(?:\\\\E|$))|\\\\[pPx]\\{[^}]*\\}|\\\\."
              + "|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]"
              + "|\\{(?:\\d+,)?(\\d{1,4}),?\\}|.");

  private Patterns() {}

  static String read(Descriptor pattern) {
    String text = pattern.text();
    if (text.length() > MAX_SIZE || !small(text)) {
      throw pattern.fault("is too large: shorten it, or lower its counts and nesting");
    }
    try {
      return Pattern.compile(text).pattern();
    } catch (PatternSyntaxException e) {
      throw pattern.fault("is not a pattern in RE2 syntax: " + e.getDescription());
    }
  }

  /** Whether it stays small with its repetitions written out, as ((a{999}){999}){999} does not. */
  private static boolean small(String pattern) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    Matcher token = TOKEN.matcher(pattern);
    while (token.find()) {
      if (token.group(2) != null) {
        long repeated = last * Math.max(1, Integer.parseInt(token.group(2)));
        size += repeated - last;
        last = repeated;
      } else if (token.group().equals("(")) {
        groupStarts.push(size);
      } else if (token.group().equals(")") && !groupStarts.isEmpty()) {
        last = ++size - groupStarts.pop();
      } else {
        last = 1;
        size += token.group(1) == null ? 1 : token.group(1).length();
      }
      if (size > MAX_SIZE || groupStarts.size() > MAX_DEPTH) {
        return false;
      }
    }
    return true;
  }
}
