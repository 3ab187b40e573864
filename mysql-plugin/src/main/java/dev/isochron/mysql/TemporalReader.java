package dev.isochron.mysql;

import dev.isochron.values.UnfitValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import javax.annotation.Nullable;

/** How a driver hands over dates and times exactly. Each getter gives null for NULL. */
interface TemporalReader {
  /** Fails as {@link #dateTime} does. */
  @Nullable
  default LocalDate date(ResultSet row, int position) throws SQLException, UnfitValueException {
    LocalDateTime midnight = dateTime(row, position);
    return midnight == null ? null : midnight.toLocalDate();
  }

  /** Fails for a zero date, and for one such as 2021-00-09. */
  @Nullable
  LocalDateTime dateTime(ResultSet row, int position) throws SQLException, UnfitValueException;

  /** The server's spelling of a value that is not on the calendar. */
  String dateTimeText(ResultSet row, int position) throws SQLException, UnfitValueException;

  @Nullable
  Duration time(ResultSet row, int position) throws SQLException;
}
