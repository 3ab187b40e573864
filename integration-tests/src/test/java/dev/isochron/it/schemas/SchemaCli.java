package dev.isochron.it.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code isochron schema}, run in this JVM on a file of definitions. */
record SchemaCli(Path file) {
  static SchemaCli in(Path folder, String definitions) throws IOException {
    return new SchemaCli(Files.writeString(folder.resolve("schemas.conf"), definitions));
  }

  /** The word FILE stands for the file. Gives all that it printed, with single spaces. */
  List<String> run(int exitCode, String words, String... more) {
    StringWriter printed = new StringWriter();
    PrintWriter both = new PrintWriter(printed);
    String[] arguments =
        Stream.concat(Stream.of(("schema " + words).split(" ")), Stream.of(more))
            .map(word -> word.equals("FILE") ? file.toString() : word)
            .toArray(String[]::new);
    assertThat(Main.execute(both, both, arguments)).as(printed::toString).isEqualTo(exitCode);
    return printed.toString().lines().map(line -> line.replaceAll(" +", " ")).toList();
  }

  List<String> show(String id) {
    return run(0, "show --schemas FILE --id " + id);
  }

  String failureOf(String id) {
    return String.join("\n", run(1, "show --schemas FILE --id " + id));
  }
}
