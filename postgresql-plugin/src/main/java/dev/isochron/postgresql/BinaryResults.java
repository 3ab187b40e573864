package dev.isochron.postgresql;

import dev.isochron.database.connect.driver.DriverObject;
import dev.isochron.values.Epochs;
import dev.isochron.values.UnfitValueException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.annotation.Nullable;

/**
 * Asks for numbers, dates, times and bytes in binary, which spares both ends their text. Dates are
 * decoded here from the bytes, so that no version of the driver can put them through its calendar.
 */
final class BinaryResults {

  /** bytea, int8, int2, int4, float4, float8, date, time, timestamp, timestamptz and numeric. */
  private static final List<Integer> TYPE_IDS =
      Arrays.asList(17, 20, 21, 23, 700, 701, 1082, 1083, 1114, 1184, 1700);

  private static final int BINARY_FORMAT = 1;
  private static final int BINARY_AT_ONCE = -1;
  private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);

  private BinaryResults() {}

  /** Text is as exact, so a driver that cannot be asked is left alone. */
  static void request(PreparedStatement query) {
    Object driver = query;
    try {
      DriverObject connection = DriverObject.behind(query.getConnection());
      driver = connection.as(Object.class);
      // Binary results need a named statement, which this setting rules out for a pooler's sake.
      if (connection.call("getPrepareThreshold").as(Integer.class) == 0) {
        return;
      }
      connection.call("getQueryExecutor").call("setBinaryReceiveOids", new HashSet<>(TYPE_IDS));
      DriverObject.behind(query).call("setPrepareThreshold", BINARY_AT_ONCE);
    } catch (SQLFeatureNotSupportedException e) {
      PostgresSession.DRIVER.warnOfMissing(
          driver, "switch for binary results", "rows come as text, which is slower");
    } catch (SQLException e) {
      // The connection is lost, which the query will report.

    }
  }

  /** The request is the connection's, and would outlast its query. */
  static void withdraw(Connection connection) throws SQLException {
    DriverObject.behind(connection)
        .call("getQueryExecutor")
        .call("setBinaryReceiveOids", new HashSet<>());
  }

  static boolean isBinary(ResultSetMetaData result, int position) throws SQLException {
    // Another driver was not asked. With this one, a guess could read bytes as text.
    DriverObject own = DriverObject.behind(result);
    return PostgresSession.DRIVER.owns(own.as(Object.class))
        && own.call("getFormat", position).as(Integer.class) == BINARY_FORMAT;
  }

  @Nullable
  static BigDecimal numeric(ResultSet row, int position) throws SQLException, UnfitValueException {
    byte[] bytes = row.getBytes(position);
    return bytes == null ? null : BinaryNumeric.read(ByteBuffer.wrap(bytes));
  }

  static String numericText(ResultSet row, int position) throws SQLException {
    return BinaryNumeric.nativeText(ByteBuffer.wrap(row.getBytes(position)));
  }

  @Nullable
  static LocalDate date(ResultSet row, int position) throws SQLException, UnfitValueException {
    byte[] bytes = row.getBytes(position);
    return bytes == null
        ? null
        : PostgresDates.ofDays((int) finite(signed(bytes), Integer.MAX_VALUE));
  }

  @Nullable
  static LocalTime time(ResultSet row, int position) throws SQLException, UnfitValueException {
    byte[] bytes = row.getBytes(position);
    if (bytes == null) {
      return null;
    }
    long micros = signed(bytes);
    if (micros == MICROS_PER_DAY) {
      throw UnfitValueException.invalid("is not a time of day");
    }
    return LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(micros));
  }

  @Nullable
  static Instant instant(ResultSet row, int position) throws SQLException, UnfitValueException {
    byte[] bytes = row.getBytes(position);
    return bytes == null ? null : PostgresDates.ofMicros(finite(signed(bytes), Long.MAX_VALUE));
  }

  @Nullable
  static LocalDateTime clock(ResultSet row, int position) throws SQLException, UnfitValueException {
    Instant utc = instant(row, position);
    return utc == null ? null : Epochs.clockInUtc(utc);
  }

  static String infinityText(ResultSet row, int position) throws SQLException {
    return row.getBytes(position)[0] < 0 ? "-infinity" : "infinity";
  }

  /** The two ends of a type's bits stand for its infinities. */
  private static long finite(long count, long greatest) throws UnfitValueException {
    if (count == greatest || count == ~greatest) {
      throw UnfitValueException.invalid("is infinite");
    }
    return count;
  }

  private static long signed(byte[] bigEndian) {
    long value = bigEndian[0];
    for (int i = 1; i < bigEndian.length; i++) {
      value = value << Byte.SIZE | Byte.toUnsignedInt(bigEndian[i]);
    }
    return value;
  }
}
