package dev.isochron.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.Main;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.it.pipelines.SharedCdap;
import dev.isochron.it.servers.AtExit;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A run of {@code ./isochron}, as a user starts it. */
final class Launcher {
  static final Path ROOT = Installation.current().root();

  private final Process process;
  private final Path output;

  Launcher(Path folder, Map<String, String> environment, List<String> arguments)
      throws IOException {
    output = Files.createTempFile(folder, "output", ".txt");
    List<String> command = new ArrayList<>(List.of(ROOT.resolve("isochron").toString()));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .merge("JDK_JAVA_OPTIONS", SharedCdap.QUICK_COMPILER, (own, quick) -> own + " " + quick);
    process = builder.start();
    AtExit.run(process::destroy);
  }

  /** Runs a command in this JVM, expects this exit code, and gives the output. */
  static String execute(int code, String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    assertThat(Main.execute(writer, writer, arguments)).as(output::toString).isEqualTo(code);
    return output.toString();
  }

  Process process() {
    return process;
  }

  /** What it has printed so far. */
  String output() {
    try {
      return Files.readString(output).replaceFirst("NOTE: Picked up JDK_JAVA_OPTIONS.*\n", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for this exit code, and gives the output. */
  String exits(int code) throws InterruptedException {
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(this::output).isTrue();
    assertThat(process.exitValue()).as(this::output).isEqualTo(code);
    return output();
  }
}
