package dev.isochron.sandbox;

import ch.qos.logback.classic.pattern.ThrowableHandlingConverter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * Logs an exception as its root cause. Spark and CDAP log one failure about eight times as it
 * passes through them, so only the first has its top frames.
 */
public final class RootCauseConverter extends ThrowableHandlingConverter {
  private static final int FRAMES = 15;

  private final AtomicReference<String> last = new AtomicReference<>("");

  @Override
  public String convert(ILoggingEvent event) {
    IThrowableProxy root = event.getThrowableProxy();
    if (root == null) {
      return "";
    }
    while (root.getCause() != null) {
      root = root.getCause();
    }
    StringBuilder text =
        new StringBuilder("Caused by: " + root.getClassName() + ": " + root.getMessage() + "\n");
    String cause = Objects.toString(root.getMessage(), root.getClassName());
    if (!last.getAndSet(cause).equals(cause)) {
      Stream.of(root.getStackTraceElementProxyArray())
          .limit(FRAMES)
          .forEach(frame -> text.append('\t').append(frame).append('\n'));
    }
    return text.toString();
  }
}
