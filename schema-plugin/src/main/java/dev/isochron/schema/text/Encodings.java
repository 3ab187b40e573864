package dev.isochron.schema.text;

import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.DataFile;
import dev.isochron.schema.file.FilePlace;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;

/** What a file's first bytes say of its encoding. */
final class Encodings {
  private static final int SAMPLE = 256;

  /** UTF-32LE's begins like UTF-16LE's, so it comes first. */
  private static final List<ByteOrderMark> MARKS =
      Arrays.asList(
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /** A ZIP or a new workbook, an old workbook, Parquet, and Avro. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0|PAR1\\x15|Obj\\x01");

  private Encodings() {}

  /** Skips a byte order mark. Empty if neither the property nor those bytes tell. */
  static Optional<Charset> begin(
      BufferedInputStream content, Optional<Charset> chosen, FilePlace file) throws IOException {
    byte[] start = DataFile.peek(content, SAMPLE);
    if (NOT_TEXT.matcher(new String(start, StandardCharsets.ISO_8859_1)).lookingAt()) {
      throw file.failure(
          "it is a workbook, an archive, or an Avro or Parquet file, and not text.",
          "Save it as CSV, or set format to the one that it has.",
          SchemaProperty.FORMAT);
    }
    Optional<ByteOrderMark> mark =
        MARKS.stream()
            .filter(
                each ->
                    start.length >= each.length()
                        && Arrays.equals(Arrays.copyOf(start, each.length()), each.getBytes()))
            .findFirst();
    IOUtils.skipFully(content, mark.map(ByteOrderMark::length).orElse(0));
    Optional<Charset> shown =
        mark.isPresent()
            ? Optional.of(Charset.forName(mark.get().getCharsetName()))
            : unmarkedUtf16(start);
    // A plain UTF-16 leaves the order of its bytes to the file.
    boolean yields =
        chosen
            .map(charset -> shown.isPresent() && shown.get().name().startsWith(charset.name()))
            .orElse(true);
    return yields ? shown : chosen;
  }

  /** In Latin letters and digits, every second byte is zero. */
  private static Optional<Charset> unmarkedUtf16(byte[] start) {
    int[] zeros = new int[2];
    for (int i = 0; i < start.length; i++) {
      zeros[i % 2] += start[i] == 0 ? 1 : 0;
    }
    if (Math.abs(zeros[0] - zeros[1]) <= start.length / 4) {
      return Optional.empty();
    }
    return Optional.of(zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
  }
}
