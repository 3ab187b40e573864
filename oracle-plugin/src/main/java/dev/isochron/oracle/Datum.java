package dev.isochron.oracle;

import dev.isochron.database.connect.watchdog.MonitoringProxy;
import dev.isochron.values.UnfitValueException;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.function.Consumer;
import javax.annotation.Nullable;

/** One of the driver's {@code oracle.sql} classes, which hold a value in the server's own bytes. */
final class Datum<T> {
  static final Datum<LocalDateTime> DATE = new Datum<>("DATE", DatumLayout.DATE);
  static final Datum<LocalDateTime> TIMESTAMP = new Datum<>("TIMESTAMP", DatumLayout.TIMESTAMP);
  static final Datum<ZonedDateTime> TIMESTAMPTZ = new Datum<>("TIMESTAMPTZ", DatumLayout.ZONED);
  static final Datum<Duration> INTERVALDS = new Datum<>("INTERVALDS", DatumLayout.DAY_TO_SECOND);
  static final Datum<Period> INTERVALYM = new Datum<>("INTERVALYM", DatumLayout.YEAR_TO_MONTH);

  private static final String BASE = "oracle.sql.Datum";
  private static final DriverMethod GET =
      new DriverMethod("oracle.jdbc.OracleResultSet", "getOracleObject", "int");
  private static final DriverMethod SET =
      new DriverMethod("oracle.jdbc.OraclePreparedStatement", "setOracleObject", "int", BASE);
  private static final DriverMethod GET_BYTES = new DriverMethod(BASE, "getBytes");

  private final ClassValue<Constructor<?>> fromBytes;
  private final DatumLayout<T> layout;

  private Datum(String className, DatumLayout<T> layout) {
    this.layout = layout;
    this.fromBytes =
        new ClassValue<Constructor<?>>() {
          @Override
          protected Constructor<?> computeValue(Class<?> driverClass) {
            try {
              return Class.forName("oracle.sql." + className, true, driverClass.getClassLoader())
                  .getConstructor(byte[].class);
            } catch (ReflectiveOperationException e) {
              throw new IllegalStateException("Every ojdbc has oracle.sql." + className, e);
            }
          }
        };
  }

  @Nullable
  T get(ResultSet row, int position) throws SQLException, UnfitValueException {
    return get(row, position, bytes -> {});
  }

  /** Changes the bytes of the value before they are decoded. */
  @Nullable
  T get(ResultSet row, int position, Consumer<ByteBuffer> change)
      throws SQLException, UnfitValueException {
    Object datum = GET.call(row.unwrap(ResultSet.class), position);
    if (datum == null) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.wrap((byte[]) Objects.requireNonNull(GET_BYTES.call(datum)));
    change.accept(bytes);
    try {
      return layout.decode(bytes, datum);
    } catch (DateTimeException e) {
      throw UnfitValueException.invalid(
          "has a day or a region that Java's calendar lacks (cast it to text in a query)");
    }
  }

  void bind(PreparedStatement statement, int position, T value) throws SQLException {
    bind(statement, position, value, bytes -> {});
  }

  /** Changes the bytes of the value before they are bound. */
  void bind(PreparedStatement statement, int position, T value, Consumer<ByteBuffer> change)
      throws SQLException {
    PreparedStatement own = MonitoringProxy.forBinding(statement);
    byte[] bytes = layout.encode(value, own);
    change.accept(ByteBuffer.wrap(bytes));
    try {
      SET.call(own, position, fromBytes.get(own.getClass()).newInstance((Object) bytes));
    } catch (ReflectiveOperationException e) {
      throw new SQLException(e);
    }
  }
}
