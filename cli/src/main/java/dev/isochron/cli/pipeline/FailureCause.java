package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.FullDisk;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the sentence that matters in what CDAP says about a failure. */
final class FailureCause {

  private static final Pattern OF_STAGE = Pattern.compile("Stage '(.+?)' encountered : (.+)");
  private static final Pattern EXCEPTION = Pattern.compile(ShortLog.EXCEPTION);
  private static final Pattern ERROR_ENTRY = Pattern.compile("\\S+ \\S+ - ERROR ");

  private static final Pattern PREAMBLE =
      Pattern.compile(
          ShortLog.CLASS_NAME
              + ": |Errors were encountered during validation\\. |Failed to configure pipeline: ");

  private FailureCause() {}

  /** The first error that names a stage; else the root cause of the first that has one. */
  static Optional<String> inLog(String log) {
    List<String> errors =
        Stream.of(ShortLog.entries(log))
            .filter(entry -> ERROR_ENTRY.matcher(entry).lookingAt())
            .toList();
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
        .map(root -> plain(root.group(1) + root.group(2)))
        .findFirst();
  }

  static String ofStackTrace(String trace) {
    return plain(trace.lines().findFirst().orElse(""));
  }

  static String ofDeployment(String reply) {
    return "The pipeline is not valid. " + plain(reply.strip().replaceAll("\\s+", " "));
  }

  private static String plain(String message) {
    return PREAMBLE.matcher(message).replaceAll("").strip();
  }
}
