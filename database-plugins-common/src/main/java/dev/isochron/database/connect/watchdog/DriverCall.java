package dev.isochron.database.connect.watchdog;

import java.sql.SQLException;

/** A call into a driver, which may wait for the server. */
@FunctionalInterface
public interface DriverCall<T> {
  T send() throws SQLException;
}
