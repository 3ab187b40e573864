package dev.isochron.dataset.recipe;

import dev.isochron.fault.MessageText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one line of a recipe. */
final class DirectiveTokens {
  /**
   * A quote closes only at the end of a word, so that the quotes within a date's pattern need no
   * escape.
   */
  private static final Pattern WORD =
      Pattern.compile(
          "\\s*:?+(?:(?<quote>['\"`])(?<quoted>.*?)(?<!\\\\)\\k<quote>|(?<bare>[^\\s'\"`;][^\\s;]*))(?=[\\s;]|$)");

  private static final Pattern END = Pattern.compile("\\s*;?\\s*(//.*)?");

  private DirectiveTokens() {}

  /** Without quotes, and without the colon that marks a field. */
  static List<String> of(String line) {
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(line);
    for (int at = 0; !END.matcher(line.substring(at)).matches(); at = word.end()) {
      if (!word.region(at, line.length()).lookingAt()) {
        throw new BadLineException(
            MessageText.value(line.substring(at).trim()) + " cannot be read",
            "Close each quote, and give each directive a line of its own.");
      }
      String quote = word.group("quote");
      words.add(
          quote == null ? word.group("bare") : word.group("quoted").replace("\\" + quote, quote));
    }
    return words;
  }
}
