package dev.isochron.schema.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Protobuf's own compiler, which the build fetches, on the .proto files among the resources. */
final class Protoc {
  private static final Path PROGRAM = Path.of("target", "protoc");
  private static final List<String> IMPORTED =
      List.of("duration", "empty", "timestamp", "wrappers");

  private final Path folder;

  /** The compiler comes without the well-known types, which the library's JAR has. */
  Protoc(Path folder) throws IOException {
    this.folder = folder;
    assertThat(PROGRAM.toFile().setExecutable(true)).isTrue();
    Files.createDirectories(folder.resolve("google/protobuf"));
    for (String name : IMPORTED) {
      String path = "google/protobuf/" + name + ".proto";
      try (InputStream in = Protoc.class.getResourceAsStream("/" + path)) {
        Files.copy(in, folder.resolve(path));
      }
    }
  }

  Path descriptorSet(String... arguments) throws IOException, InterruptedException {
    Path set = Files.createTempFile(folder, "set", ".desc");
    run("", Stream.concat(Stream.of("--descriptor_set_out=" + set), Stream.of(arguments)));
    return set;
  }

  /** From Protobuf's text format. */
  byte[] encode(String message, String text) throws IOException, InterruptedException {
    return run(text, Stream.of("--encode=" + message, "shop.proto", "legacy.proto"));
  }

  private byte[] run(String input, Stream<String> arguments)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(PROGRAM.toString(), "-Isrc/test/resources", "-I" + folder),
                        arguments)
                    .toList())
            .start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    byte[] output = process.getInputStream().readAllBytes();
    String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(errors).isZero();
    return output;
  }
}
