package dev.isochron.mysql;

import dev.isochron.values.UnfitValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** MariaDB's driver keeps the server's bytes to itself, and converts them to java.time exactly. */
final class MariadbTemporalReader implements TemporalReader {
  private static final Pattern MIDNIGHT = Pattern.compile("0000-00-00 00:00:00[.0]*");
  private static final String UNSPELLED =
      "is not on the calendar, and this driver cannot spell it (cast it to CHAR in a query)";

  @Override
  @Nullable
  public LocalDate date(ResultSet row, int position) throws SQLException, UnfitValueException {
    return onCalendar(row, position, LocalDate.class);
  }

  @Override
  @Nullable
  public LocalDateTime dateTime(ResultSet row, int position)
      throws SQLException, UnfitValueException {
    return onCalendar(row, position, LocalDateTime.class);
  }

  /** The driver has no text for most such DATE values, and older ones none for a DATETIME. */
  @Override
  public String dateTimeText(ResultSet row, int position) throws UnfitValueException {
    try {
      String text = row.getString(position);
      if (!MIDNIGHT.matcher(text).matches() || isMidnight(row, position, text)) {
        return text;
      }
    } catch (SQLException | DateTimeException e) {
      throw UnfitValueException.invalid(UNSPELLED);
    }
    throw UnfitValueException.invalid(UNSPELLED);
  }

  /**
   * Older drivers spell a zero date as midnight whatever its time. They then leave out the column's
   * fraction.
   */
  private static boolean isMidnight(ResultSet row, int position, String text) throws SQLException {
    LocalTime time = row.getObject(position, LocalTime.class);
    return (time == null || time.equals(LocalTime.MIDNIGHT))
        && (text.contains(".") || row.getMetaData().getScale(position) == 0);
  }

  @Override
  @Nullable
  public Duration time(ResultSet row, int position) throws SQLException {
    return row.getObject(position, Duration.class);
  }

  /** Zero dates, and dates such as 2021-00-09, make the driver throw or give NULL. */
  @Nullable
  private static <T> T onCalendar(ResultSet row, int position, Class<T> type)
      throws UnfitValueException {
    try {
      T value = row.getObject(position, type);
      if (value != null || row.getString(position) == null) {
        return value;
      }
    } catch (SQLException | DateTimeException e) {
      throw UnfitValueException.invalid("is not on the calendar");
    }
    throw UnfitValueException.invalid("is a zero date");
  }
}
