package dev.isochron.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes on the engine's warnings, and keeps the logs of the pool and the drivers, which may quote
 * a URL, off the terminal. SLF4J is bound to the JDK's logging.
 */
final class LibraryLogs {
  /** The JDK forgets the settings of a logger that nothing holds. */
  private static final Logger OURS = Logger.getLogger("dev.isochron");

  private LibraryLogs() {}

  static void sendWarningsTo(Consumer<String> warnings) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(Level.OFF);
    OURS.setLevel(Level.WARNING);
    OURS.addHandler(
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            warnings.accept(record.getMessage());
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
    // SLF4J has its say on standard error if the class path has a second binding.
    PrintStream err = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    try {
      LoggerFactory.getILoggerFactory();
    } finally {
      System.setErr(err);
    }
  }
}
