package dev.isochron.mysql;

import dev.isochron.values.UnfitValueException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/**
 * Decodes the server's own bytes, which Connector/J hands over unchanged. Its conversions differ by
 * version: several drop a TIME's sign or the zeros that start its fraction.
 */
final class BinaryTemporalReader implements TemporalReader {
  private static final Pattern TEXT_TIME = Pattern.compile("(-?)(\\d+):(\\d\\d):([\\d.]+)");

  @Override
  @Nullable
  public LocalDateTime dateTime(ResultSet row, int position)
      throws SQLException, UnfitValueException {
    byte[] bytes = row.getBytes(position);
    if (bytes == null) {
      return null;
    }
    try {
      if (isText(bytes)) {
        String text = ascii(bytes);
        return LocalDateTime.parse(text.contains(" ") ? text.replace(' ', 'T') : text + "T00:00");
      }
      ByteBuffer fields = padded(bytes);
      return LocalDateTime.of(
          fields.getShort(),
          fields.get(),
          fields.get(),
          fields.get(),
          fields.get(),
          fields.get(),
          fields.getInt() * 1000);
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid("is not on the calendar");
    }
  }

  @Override
  public String dateTimeText(ResultSet row, int position) throws SQLException {
    byte[] bytes = row.getBytes(position);
    if (isText(bytes)) {
      return ascii(bytes);
    }
    ByteBuffer fields = padded(bytes);
    String text =
        String.format(
            Locale.ROOT,
            "%04d-%02d-%02d %02d:%02d:%02d.%06d",
            fields.getShort(),
            fields.get(),
            fields.get(),
            fields.get(),
            fields.get(),
            fields.get(),
            fields.getInt());
    // The precision of these types is the length of their text.
    int length = Math.min(text.length(), row.getMetaData().getPrecision(position));
    return text.substring(length).matches("[ :.0]*") ? text.substring(0, length) : text;
  }

  @Override
  @Nullable
  public Duration time(ResultSet row, int position) throws SQLException {
    byte[] bytes = row.getBytes(position);
    if (bytes == null) {
      return null;
    }
    // In binary, the first byte is the sign.
    if (bytes.length > 0 && bytes[0] > 1) {
      return Duration.parse(TEXT_TIME.matcher(ascii(bytes)).replaceFirst("$1PT$2H$3M$4S"));
    }
    ByteBuffer fields = padded(bytes);
    boolean isNegative = fields.get() == 1;
    Duration size =
        Duration.ofDays(fields.getInt())
            .plusHours(fields.get())
            .plusMinutes(fields.get())
            .plusSeconds(fields.get())
            .plusNanos(fields.getInt() * 1000L);
    return isNegative ? size.negated() : size;
  }

  /** The driver sends a few kinds of statement as text. In binary, the fifth byte is an hour. */
  private static boolean isText(byte[] date) {
    return date.length > 4 && date[4] == '-';
  }

  private static String ascii(byte[] bytes) {
    return new String(bytes, StandardCharsets.US_ASCII);
  }

  /** The server leaves out the last fields if they are zero. */
  private static ByteBuffer padded(byte[] bytes) {
    return ByteBuffer.wrap(Arrays.copyOf(bytes, 12)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
