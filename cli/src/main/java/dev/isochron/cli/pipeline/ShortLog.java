package dev.isochron.cli.pipeline;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Shortens a run's log, in which Spark and CDAP repeat one failure with hundreds of stack frames.
 */
public final class ShortLog {
  static final String CLASS_NAME = "(?:\\w+\\.)+[\\w$]+(?:Exception|Error)";

  /** The first line of an exception. Its groups are the class, and the rest of the line. */
  static final String EXCEPTION = "(?m)^(?:Caused by: )?(" + CLASS_NAME + ")\\b(.*)";

  private static final int FRAMES = 15;
  private static final Pattern ENTRY = Pattern.compile("(?m)^(?=\\d{4}-\\S+ \\S+ - [A-Z]+ )");
  private static final Pattern ROOT_CAUSE =
      Pattern.compile(EXCEPTION + "\\n((?:\\tat .*\\n){0," + FRAMES + "})");

  private ShortLog() {}

  static String[] entries(String log) {
    return ENTRY.split(log, -1);
  }

  /**
   * An entry with a trace keeps its message and its root cause, which has frames only the first
   * time.
   */
  public static String of(String log) {
    StringBuilder shortened = new StringBuilder();
    Set<String> seen = new HashSet<>();
    for (String entry : entries(log)) {
      List<MatchResult> causes = ROOT_CAUSE.matcher(entry).results().toList();
      if (causes.isEmpty()) {
        shortened.append(entry);
        continue;
      }
      MatchResult root = causes.get(causes.size() - 1);
      entry
          .substring(0, causes.get(0).start())
          .lines()
          .filter(line -> !line.startsWith("\t"))
          .forEach(line -> shortened.append(line).append('\n'));
      shortened.append("Caused by: ").append(root.group(1)).append(root.group(2)).append('\n');
      if (seen.add(root.group(2).isEmpty() ? root.group(1) : root.group(2))) {
        shortened.append(root.group(3));
      }
    }
    return shortened.toString();
  }
}
