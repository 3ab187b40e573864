package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks that the manual's links resolve, and that the errors it quotes exist. */
class ManualTest {
  private static final Path ROOT = Path.of("..");

  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern CODE_SPAN = Pattern.compile("`([^`]+)`");
  private static final Pattern FIRST_CELL = Pattern.compile("(?m)^\\|([^|]+)\\|");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");

  private static final Pattern CONCATENATION = Pattern.compile("\"\\s*\\+\\s*\"");
  private static final Pattern STRING_LITERAL = Pattern.compile("\"((?:[^\"\\\\\n]|\\\\.)*+)\"");

  @Test
  void everyMessageInTroubleshootingIsInTheCode() throws IOException {
    String firstCells =
        String.join(" ", matches(FIRST_CELL, prose(ROOT.resolve("docs/troubleshooting.md"))));
    List<String> quoted = matches(CODE_SPAN, firstCells);
    String messages = stringsOfMainCode();

    assertThat(quoted).isNotEmpty();
    assertThat(quoted.stream().filter(fragment -> !messages.contains(fragment)))
        .as("quoted in docs/troubleshooting.md, but in no message")
        .isEmpty();
  }

  @Test
  void everyRelativeLinkResolves() throws IOException {
    List<Path> pages = new ArrayList<>(files(ROOT.resolve("docs"), ".md"));
    Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md")
        .map(ROOT::resolve)
        .forEach(pages::add);
    List<String> links = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : matches(RELATIVE_LINK, prose(page))) {
        links.add(link);
        if (!resolves(page, link)) {
          broken.add(ROOT.relativize(page) + " -> " + link);
        }
      }
    }

    assertThat(links).isNotEmpty();
    assertThat(broken).as("broken links").isEmpty();
  }

  private static boolean resolves(Path page, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  /** The anchors that GitHub gives a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return matches(HEADING, prose(page)).stream()
        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }

  /** The string literals of the launcher and of every module's main code, one per line. */
  private static String stringsOfMainCode() throws IOException {
    List<Path> sources = new ArrayList<>(List.of(ROOT.resolve("isochron")));
    try (Stream<Path> modules = Files.list(ROOT)) {
      for (Path main : modules.map(module -> module.resolve("src/main/java")).toList()) {
        if (Files.isDirectory(main)) {
          sources.addAll(files(main, ".java"));
        }
      }
    }
    List<String> strings = new ArrayList<>();
    for (Path source : sources) {
      String joined = CONCATENATION.matcher(Files.readString(source)).replaceAll("");
      strings.addAll(matches(STRING_LITERAL, joined));
    }
    return String.join("\n", strings);
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<Path> files(Path folder, String extension) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(extension)).toList();
    }
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
