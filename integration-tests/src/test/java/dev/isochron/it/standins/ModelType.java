package dev.isochron.it.standins;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A vendor's type, as a test declared it.
 *
 * @param name in upper case, without its arguments
 */
public record ModelType(String text, String name, List<Integer> arguments) {
  /** Stands for the argument MAX. */
  public static final int MAX = -1;

  public static ModelType of(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    return new ModelType(
        upper,
        upper.replaceAll("\\(.*?\\)", ""),
        Pattern.compile("(?<=[(, ])(-?\\d+|MAX)")
            .matcher(upper)
            .results()
            .map(found -> found.group().equals("MAX") ? MAX : Integer.parseInt(found.group()))
            .toList());
  }

  public int argument(int index, int otherwise) {
    return index < arguments.size() ? arguments.get(index) : otherwise;
  }
}
