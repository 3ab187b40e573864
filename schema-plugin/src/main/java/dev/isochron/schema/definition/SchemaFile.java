package dev.isochron.schema.definition;

import dev.isochron.fault.Category;
import dev.isochron.fault.MessageText;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A file that a definition names. */
public final class SchemaFile {
  /** No schema comes near it, and a data file that was named by mistake would fill the heap. */
  private static final int MOST_BYTES = 16 << 20;

  private static final Pattern WEB = Pattern.compile("(?i)(https?|s?ftp):.*", Pattern.DOTALL);

  private final String path;
  private final KeyPath place;

  public SchemaFile(DefinitionValue setting) {
    this.path = setting.name();
    this.place = setting.place();
    if (WEB.matcher(path).matches()) {
      throw place.fault("A definition cannot fetch a URL.", "Copy the file, and give its path.");
    }
  }

  /** A complaint of the parser's gets the definition's place. */
  public <T> T parse(SchemaEnvironment environment, Function<byte[], T> parser) {
    byte[] content = read(environment);
    return place.blaming(() -> parser.apply(content));
  }

  private byte[] read(SchemaEnvironment environment) {
    try (InputStream in = environment.open(path)) {
      return bytesOf(in);
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw place.fault(
          "There is no readable file " + MessageText.message(path), "Check the path.");
    } catch (IOException | IllegalArgumentException e) {
      throw place.fault(
          "Could not read the file: " + MessageText.message(path + ": " + e.getMessage()),
          "Check the path, and that this user may read it.",
          Category.STORAGE);
    }
  }

  /** Fails beyond {@link #MOST_BYTES}. */
  public static byte[] bytesOf(InputStream in) throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      content.write(buffer, 0, count);
      if (content.size() > MOST_BYTES) {
        throw new IOException("it is larger than 16 MiB, which no schema is");
      }
    }
    return content.toByteArray();
  }
}
