package dev.isochron.widgets;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Joins pages of the manual into the help of one plugin. */
final class HelpPage {
  private static final Pattern HEADING = Pattern.compile("(?m)^(?=#+ )");

  /** Studio cannot follow a link to another page. */
  private static final Pattern MANUAL_LINK =
      Pattern.compile("\\[([^]]+)]\\(\\.\\./([\\w.-]+)(?:#[\\w-]+)?\\)");

  private static final Pattern OWN_LINK = Pattern.compile("\\[([^]]+)]\\((?!https?:)[^)]*\\)");

  private HelpPage() {}

  static String of(String heading, Path folder, List<String> pages) throws IOException {
    StringBuilder help = new StringBuilder("# " + heading + "\n");
    for (String page : pages) {
      String text =
          new String(Files.readAllBytes(folder.resolve(page + ".md")), StandardCharsets.UTF_8);
      text = MANUAL_LINK.matcher(text).replaceAll("$1 (docs/$2)");
      text = OWN_LINK.matcher(text).replaceAll("$1");
      help.append('\n').append(HEADING.matcher(text).replaceAll("#"));
    }
    return help.toString();
  }
}
