package dev.isochron.schema.definition;

import dev.isochron.fault.Category;
import dev.isochron.fault.MessageText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** A file that a definition names. */
public final class SchemaFile {
  /** No schema comes near it, and a data file that was named by mistake would fill the heap. */
  private static final int MAX_BYTES = 16 << 20;

  private static final Pattern WEB = Pattern.compile("(?i)(https?|s?ftp):.*", Pattern.DOTALL);

  private final String path;
  private final KeyPath location;

  public SchemaFile(DefinitionValue setting) {
    this.path = setting.name();
    this.location = setting.location();
    if (WEB.matcher(path).matches()) {
      throw location.fault("A definition cannot fetch a URL.", "Copy the file, and give its path.");
    }
  }

  /** The parser's errors are reported at the key that names the file. */
  public <T> T parse(SchemaEnvironment environment, Function<byte[], T> parser) {
    byte[] content = read(environment);
    return location.locatingErrorsIn(() -> parser.apply(content));
  }

  private byte[] read(SchemaEnvironment environment) {
    try (InputStream in = environment.open(path)) {
      return bytesOf(in);
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw location.fault(
          "There is no readable file " + MessageText.message(path), "Check the path.");
    } catch (IOException | IllegalArgumentException e) {
      throw location.fault(
          "Could not read the file: " + MessageText.message(path + ": " + e.getMessage()),
          "Check the path, and that this user may read it.",
          Category.STORAGE);
    }
  }

  /** Fails beyond {@link #MAX_BYTES}. */
  public static byte[] bytesOf(InputStream in) throws IOException {
    byte[] content =
        IOUtils.toByteArray(
            BoundedInputStream.builder().setInputStream(in).setMaxCount(MAX_BYTES + 1).get());
    if (content.length > MAX_BYTES) {
      throw new IOException("it is larger than 16 MiB, which no schema is");
    }
    return content;
  }
}
