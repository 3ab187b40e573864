package dev.isochron.mssql;

import dev.isochron.database.mapping.Getter;
import dev.isochron.values.Kind;
import dev.isochron.values.TimeText;
import dev.isochron.values.UnfitValueException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Objects;
import javax.annotation.Nullable;

/** Getters and binders for the values that would change on their way. */
final class SqlServerValues {
  private static final char REPLACEMENT = '\uFFFD';

  private SqlServerValues() {}

  /**
   * The driver decodes this type on a calendar that is Julian before October 1582. It moves the ten
   * days that this calendar lacks onto the next ten, and an offset can land on a 29 February that
   * the server does not have.
   */
  @Nullable
  static ZonedDateTime datetimeOffset(ResultSet row, int position)
      throws SQLException, UnfitValueException {
    String text = row.getString(position);
    if (text == null) {
      return null;
    }
    if (text.compareTo("1582-10-04") > 0 && text.compareTo("1582-10-26") < 0) {
      throw UnfitValueException.invalid(
          "lies between 4 and 25 October 1582, where the driver confuses days (cast it to text in a query)");
    }
    if (text.startsWith("-02-29", 4) && !Year.isLeap(Integer.parseInt(text.substring(0, 4)))) {
      text = text.replace("-02-29", text.contains("+") ? "-03-01" : "-02-28");
    }
    return (ZonedDateTime) TimeText.parseDateTime(text);
  }

  /** The type keeps no region. */
  static String withOffset(ZonedDateTime value) {
    return Kind.OFFSET_INSTANT.format(value.toOffsetDateTime());
  }

  /** The driver puts U+FFFD for bytes that it cannot decode. Only Unicode can hold a real one. */
  static Getter<String> text(Charset unicodeForm) {
    return (row, position) -> {
      String text = row.getString(position);
      if (text != null
          && text.indexOf(REPLACEMENT) >= 0
          && !Arrays.equals(text.getBytes(unicodeForm), row.getBytes(position))) {
        throw UnfitValueException.invalid(
            "holds bytes that are no character (cast it to varbinary in a query)");
      }
      return text;
    };
  }

  /** A cast to varchar uses the database's code page, which need not be the key's. */
  static void bindAsciiBound(PreparedStatement statement, int position, String bound)
      throws SQLException {
    if (!isAscii(bound)) {
      throw new SQLException(
          "a varchar bound is not ASCII, so rows could be missed; cast splitBy and its bounds to nvarchar");
    }
    statement.setString(position, bound);
  }

  static boolean isAscii(String text) {
    return text.chars().allMatch(unit -> unit < 128);
  }

  /** The text that a column of the value's own type would give. */
  @Nullable
  static String variant(ResultSet row, int position) throws SQLException, UnfitValueException {
    Object value = row.getObject(position);
    if (value instanceof byte[]) {
      return Kind.BYTES.format((byte[]) value);
    }
    if (value instanceof BigDecimal) {
      return Kind.DECIMAL.format((BigDecimal) value);
    }
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      return Objects.toString(value, null);
    }
    throw UnfitValueException.invalid(
        "is a date or a time, which the driver shifts in a sql_variant (cast it to its type in a query)");
  }
}
