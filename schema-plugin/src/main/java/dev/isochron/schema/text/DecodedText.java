package dev.isochron.schema.text;

import dev.isochron.database.fault.FaultException;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.FilePlace;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * A file's characters, none of them replaced. With no encoding known it reads UTF-8, or
 * Windows-1252 if nothing beyond ASCII is UTF-8. Reading on is what tells, so the file is not read
 * twice.
 */
final class DecodedText extends Reader {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
  private static final int BUFFER_SIZE = 8192;

  /** Western words have no longer runs beyond ASCII, and Cyrillic, Greek or Japanese ones do. */
  private static final int LONGEST_WESTERN_RUN = 3;

  private final InputStream content;
  private final FilePlace file;
  private final CharsetDecoder decoder;
  private final boolean isKnown;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE);
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE);
  private boolean hasEnded;
  private boolean hasUtf8;
  private boolean hasWindows1252;
  private int run;
  private long line = 1;
  private char last;

  DecodedText(BufferedInputStream content, Optional<Charset> chosen, FilePlace file)
      throws IOException {
    Optional<Charset> known = Encodings.begin(content, chosen, file);
    this.content = content;
    this.file = file;
    isKnown = known.isPresent();
    decoder = known.orElse(StandardCharsets.UTF_8).newDecoder();
    bytes.flip();
    chars.flip();
  }

  /** Whether what was read so far was taken for that. */
  boolean isWindows1252() {
    return hasWindows1252;
  }

  boolean isUtf8() {
    return !hasWindows1252 && decoder.charset().equals(StandardCharsets.UTF_8);
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    while (!chars.hasRemaining()) {
      if (hasEnded) {
        return -1;
      }
      fill();
    }
    int count = Math.min(length, chars.remaining());
    chars.get(into, offset, count);
    return count;
  }

  private void fill() throws IOException {
    bytes.compact();
    int count = content.read(bytes.array(), bytes.position(), bytes.remaining());
    bytes.position(bytes.position() + Math.max(count, 0));
    bytes.flip();
    chars.clear();
    while (decodeValid(count < 0).isError()) {
      takeAsWindows1252();
    }
    hasEnded = count < 0 && !bytes.hasRemaining();
    chars.flip();
  }

  private CoderResult decodeValid(boolean isLast) {
    int firstByte = bytes.position();
    int firstChar = chars.position();
    CoderResult result = decoder.decode(bytes, chars, isLast);
    char[] decoded = chars.array();
    for (int i = firstChar; i < chars.position(); i++) {
      char next = decoded[i];
      if (next == '\r' || (next == '\n' && last != '\r')) {
        line++;
      }
      if (next > Byte.MAX_VALUE) {
        noteUtf8();
      }
      last = next;
    }
    if (bytes.position() > firstByte) {
      run = 0;
    }
    return result;
  }

  private void noteUtf8() {
    if (hasWindows1252) {
      throw neither();
    }
    hasUtf8 = true;
  }

  private void takeAsWindows1252() {
    if (isKnown) {
      throw refusal("it is not text in " + decoder.charset() + ".");
    }
    last = new String(new byte[] {bytes.get()}, WINDOWS_1252).charAt(0);
    if (hasUtf8 || last == '\uFFFD' || ++run > LONGEST_WESTERN_RUN) {
      throw neither();
    }
    hasWindows1252 = true;
    chars.put(last);
  }

  private FaultException neither() {
    return refusal("the file is not all UTF-8, and does not look like Windows-1252.");
  }

  private FaultException refusal(String problem) {
    return file.line(line)
        .failure(
            problem,
            "Set encoding to the file's own, or save it as UTF-8.",
            SchemaProperty.ENCODING);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
