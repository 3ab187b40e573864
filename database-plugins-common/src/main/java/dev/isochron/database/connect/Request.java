package dev.isochron.database.connect;

import java.sql.SQLException;

/** A call into a driver, which may wait for the server. */
@FunctionalInterface
public interface Request<T> {
  T send() throws SQLException;
}
