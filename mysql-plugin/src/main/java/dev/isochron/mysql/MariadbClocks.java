package dev.isochron.mysql;

import dev.isochron.values.UnfitValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import javax.annotation.Nullable;

/** MariaDB's driver keeps the server's bytes to itself, and converts them to java.time exactly. */
final class MariadbClocks implements Clocks {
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

  /** Of the DATE values, the driver has text only for the one that is all zeros. */
  @Override
  public String dateTimeText(ResultSet row, int position) throws UnfitValueException {
    try {
      return row.getString(position);
    } catch (SQLException | DateTimeException e) {
      throw UnfitValueException.invalid(
          "is not on the calendar, and this driver cannot spell it (cast it to CHAR in a query)");
    }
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
