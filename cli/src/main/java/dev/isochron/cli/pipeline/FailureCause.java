package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.FullDisk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sentence that matters in what CDAP says about a failure. */
final class FailureCause {
  private static final String CLASS_NAME = "(?:\\w+\\.)+[\\w$]+(?:Exception|Error)";
  private static final Pattern OF_STAGE = Pattern.compile("Stage '(.+?)' encountered : (.+)");
  private static final Pattern EXCEPTION =
      Pattern.compile("(?m)^(?:Caused by: )?(" + CLASS_NAME + "\\b.*)");
  private static final Pattern ERROR_ENTRY = Pattern.compile("(?m)^\\d{4}-\\S+ \\S+ - ERROR ");
  private static final Pattern ANY_ENTRY = Pattern.compile("(?m)^\\d{4}-\\S+ \\S+ - [A-Z]+ ");
  private static final Pattern PREAMBLE =
      Pattern.compile(
          CLASS_NAME
              + ": |Errors were encountered during validation\\. |Failed to configure pipeline: ");

  private FailureCause() {}

  /** The first error that names a stage; else the root cause of the first that has one. */
  static Optional<String> inLog(String log) {
    List<String> errors = errorEntries(log);
    boolean isDiskFull = errors.stream().anyMatch(FullDisk::isIn);
    return firstIn(errors).map(cause -> isDiskFull ? FullDisk.ANY_DISK + cause : cause);
  }

  private static Optional<String> firstIn(List<String> errors) {
    for (String entry : errors) {
      Matcher stage = OF_STAGE.matcher(entry);
      if (stage.find()) {
        return Optional.of("Stage '" + stage.group(1) + "': " + plain(stage.group(2)));
      }
    }
    return errors.stream()
        .flatMap(
            entry -> EXCEPTION.matcher(entry).results().reduce((outer, inner) -> inner).stream())
        .map(root -> plain(root.group(1)))
        .findFirst();
  }

  static String ofStackTrace(String trace) {
    return plain(trace.lines().findFirst().orElse(""));
  }

  static String ofDeployment(String reply) {
    return "The pipeline is not valid. " + plain(reply.strip().replaceAll("\\s+", " "));
  }

  private static List<String> errorEntries(String log) {
    List<String> entries = new ArrayList<>();
    Matcher error = ERROR_ENTRY.matcher(log);
    Matcher next = ANY_ENTRY.matcher(log);
    while (error.find()) {
      entries.add(
          log.substring(error.start(), next.find(error.end()) ? next.start() : log.length()));
    }
    return entries;
  }

  private static String plain(String message) {
    return PREAMBLE.matcher(message).replaceAll("").strip();
  }
}
