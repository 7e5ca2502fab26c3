package sluice.target.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import sluice.schema.SluiceException;

/**
 * One statement, cut at its parameters.
 *
 * @param parts the text before, between and after them
 * @param names the parameter at each cut
 * @param words its keywords and unquoted names, in lower case
 */
public record ParsedSql(List<String> parts, List<String> names, List<String> words) {

  public static SluiceException invalid(String message) {
    return new SluiceException("invalid-statement", message);
  }

  /** The first word. */
  public String verb() {
    return words.isEmpty() ? "" : words.get(0);
  }

  /** The text with something in place of each parameter, which is given by its name. */
  public String text(UnaryOperator<String> placeholder) {
    StringBuilder text = new StringBuilder(parts.get(0));
    for (int i = 0; i < names.size(); i++) {
      // Without the spaces, a ? beside an operator could be read as part of it. But to
      // MariaDB, two minus signs and a space begin a comment.
      text.append(parts.get(i).endsWith("--") ? "" : " ");
      text.append(placeholder.apply(names.get(i))).append(' ').append(parts.get(i + 1));
    }
    return text.toString();
  }
}
