package dev.isochron.database.connect.watchdog;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;

/** Spelled out, so that binding a parameter costs one more plain call and no reflection. */
final class WatchedPreparedStatement extends WatchedStatement implements PreparedStatement {
  private final PreparedStatement prepared;

  WatchedPreparedStatement(PreparedStatement prepared, Connection connection, CallTracker calls) {
    super(prepared, connection, calls);
    this.prepared = prepared;
  }

  @Override
  public boolean execute() throws SQLException {
    return await(prepared::execute);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return await(prepared::executeQuery);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return await(prepared::executeUpdate);
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return await(prepared::executeLargeUpdate);
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    return await(prepared::getMetaData);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return await(prepared::getParameterMetaData);
  }

  @Override
  public void addBatch() throws SQLException {
    prepared.addBatch();
  }

  @Override
  public void clearParameters() throws SQLException {
    prepared.clearParameters();
  }

  @Override
  public void setNull(int position, int type) throws SQLException {
    prepared.setNull(position, type);
  }

  @Override
  public void setNull(int position, int type, String typeName) throws SQLException {
    prepared.setNull(position, type, typeName);
  }

  @Override
  public void setBoolean(int position, boolean value) throws SQLException {
    prepared.setBoolean(position, value);
  }

  @Override
  public void setByte(int position, byte value) throws SQLException {
    prepared.setByte(position, value);
  }

  @Override
  public void setShort(int position, short value) throws SQLException {
    prepared.setShort(position, value);
  }

  @Override
  public void setInt(int position, int value) throws SQLException {
    prepared.setInt(position, value);
  }

  @Override
  public void setLong(int position, long value) throws SQLException {
    prepared.setLong(position, value);
  }

  @Override
  public void setFloat(int position, float value) throws SQLException {
    prepared.setFloat(position, value);
  }

  @Override
  public void setDouble(int position, double value) throws SQLException {
    prepared.setDouble(position, value);
  }

  @Override
  public void setBigDecimal(int position, BigDecimal value) throws SQLException {
    prepared.setBigDecimal(position, value);
  }

  @Override
  public void setString(int position, String value) throws SQLException {
    prepared.setString(position, value);
  }

  @Override
  public void setRef(int position, Ref value) throws SQLException {
    prepared.setRef(position, value);
  }

  @Override
  public void setArray(int position, Array value) throws SQLException {
    prepared.setArray(position, value);
  }

  @Override
  public void setURL(int position, URL value) throws SQLException {
    prepared.setURL(position, value);
  }

  @Override
  public void setRowId(int position, RowId value) throws SQLException {
    prepared.setRowId(position, value);
  }

  @Override
  public void setSQLXML(int position, SQLXML value) throws SQLException {
    prepared.setSQLXML(position, value);
  }

  @Override
  public void setBlob(int position, Blob value) throws SQLException {
    prepared.setBlob(position, value);
  }

  @Override
  public void setClob(int position, Clob value) throws SQLException {
    prepared.setClob(position, value);
  }

  @Override
  public void setNClob(int position, NClob value) throws SQLException {
    prepared.setNClob(position, value);
  }

  @Override
  public void setNString(int position, String value) throws SQLException {
    prepared.setNString(position, value);
  }

  @Override
  public void setBytes(int position, byte[] value) throws SQLException {
    prepared.setBytes(position, value);
  }

  @Override
  public void setObject(int position, Object value) throws SQLException {
    prepared.setObject(position, value);
  }

  @Override
  public void setObject(int position, Object value, int type) throws SQLException {
    prepared.setObject(position, value, type);
  }

  @Override
  public void setObject(int position, Object value, int type, int scale) throws SQLException {
    prepared.setObject(position, value, type, scale);
  }

  @Override
  public void setObject(int position, Object value, SQLType type) throws SQLException {
    prepared.setObject(position, value, type);
  }

  @Override
  public void setObject(int position, Object value, SQLType type, int scale) throws SQLException {
    prepared.setObject(position, value, type, scale);
  }

  @Override
  public void setDate(int position, java.sql.Date value) throws SQLException {
    prepared.setDate(position, value);
  }

  @Override
  public void setDate(int position, java.sql.Date value, java.util.Calendar calendar)
      throws SQLException {
    prepared.setDate(position, value, calendar);
  }

  @Override
  public void setTime(int position, java.sql.Time value) throws SQLException {
    prepared.setTime(position, value);
  }

  @Override
  public void setTime(int position, java.sql.Time value, java.util.Calendar calendar)
      throws SQLException {
    prepared.setTime(position, value, calendar);
  }

  @Override
  public void setTimestamp(int position, java.sql.Timestamp value) throws SQLException {
    prepared.setTimestamp(position, value);
  }

  @Override
  public void setTimestamp(int position, java.sql.Timestamp value, java.util.Calendar calendar)
      throws SQLException {
    prepared.setTimestamp(position, value, calendar);
  }

  @Override
  public void setAsciiStream(int position, InputStream value) throws SQLException {
    prepared.setAsciiStream(position, value);
  }

  @Override
  public void setAsciiStream(int position, InputStream value, int length) throws SQLException {
    prepared.setAsciiStream(position, value, length);
  }

  @Override
  public void setAsciiStream(int position, InputStream value, long length) throws SQLException {
    prepared.setAsciiStream(position, value, length);
  }

  @Override
  public void setBinaryStream(int position, InputStream value) throws SQLException {
    prepared.setBinaryStream(position, value);
  }

  @Override
  public void setBinaryStream(int position, InputStream value, int length) throws SQLException {
    prepared.setBinaryStream(position, value, length);
  }

  @Override
  public void setBinaryStream(int position, InputStream value, long length) throws SQLException {
    prepared.setBinaryStream(position, value, length);
  }

  @Override
  public void setCharacterStream(int position, Reader value) throws SQLException {
    prepared.setCharacterStream(position, value);
  }

  @Override
  public void setCharacterStream(int position, Reader value, int length) throws SQLException {
    prepared.setCharacterStream(position, value, length);
  }

  @Override
  public void setCharacterStream(int position, Reader value, long length) throws SQLException {
    prepared.setCharacterStream(position, value, length);
  }

  @Override
  public void setNCharacterStream(int position, Reader value) throws SQLException {
    prepared.setNCharacterStream(position, value);
  }

  @Override
  public void setNCharacterStream(int position, Reader value, long length) throws SQLException {
    prepared.setNCharacterStream(position, value, length);
  }

  @Override
  public void setBlob(int position, InputStream value) throws SQLException {
    prepared.setBlob(position, value);
  }

  @Override
  public void setBlob(int position, InputStream value, long length) throws SQLException {
    prepared.setBlob(position, value, length);
  }

  @Override
  public void setClob(int position, Reader value) throws SQLException {
    prepared.setClob(position, value);
  }

  @Override
  public void setClob(int position, Reader value, long length) throws SQLException {
    prepared.setClob(position, value, length);
  }

  @Override
  public void setNClob(int position, Reader value) throws SQLException {
    prepared.setNClob(position, value);
  }

  @Override
  public void setNClob(int position, Reader value, long length) throws SQLException {
    prepared.setNClob(position, value, length);
  }

  @Override
  @Deprecated
  public void setUnicodeStream(int position, InputStream value, int length) throws SQLException {
    prepared.setUnicodeStream(position, value, length);
  }
}
