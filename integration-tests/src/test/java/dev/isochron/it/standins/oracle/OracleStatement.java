package dev.isochron.it.standins.oracle;

import dev.isochron.it.standins.ModelType;
import dev.isochron.it.standins.Overlay;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import oracle.jdbc.OraclePreparedStatement;
import oracle.sql.Datum;
import oracle.sql.NUMBER;
import oracle.sql.TIMESTAMP;

/** The methods in which a statement of Oracle's driver differs from one of H2's. */
record OracleStatement(PreparedStatement base, Typing typing, OracleStandIn.Session session) {
  /** Gives the declared types of a result's columns. */
  interface Typing {
    List<ModelType> of(ResultSetMetaData result) throws SQLException;
  }

  static PreparedStatement around(
      PreparedStatement base, Typing typing, OracleStandIn.Session session) {
    return Overlay.of(
        OraclePreparedStatement.class, base, new OracleStatement(base, typing, session));
  }

  public ResultSetMetaData getMetaData() throws SQLException {
    ResultSetMetaData result = base.getMetaData();
    return result == null ? null : OracleResults.describe(result, typing.of(result));
  }

  public ResultSet executeQuery() throws SQLException {
    ResultSet rows = base.executeQuery();
    return OracleResults.around(rows, typing.of(rows.getMetaData()), session);
  }

  /** A TIMESTAMP with no fraction may leave out its last four bytes. */
  public void setOracleObject(int position, Datum value) throws SQLException {
    base.setBytes(
        position,
        value instanceof TIMESTAMP ? Arrays.copyOf(value.getBytes(), 11) : value.getBytes());
  }

  /** The server refuses a string that might be long after one that is (ORA-24816). */
  public void setString(int position, String value) throws SQLException {
    if (value != null
        && value.length() > 32_766
        && position < base.getParameterMetaData().getParameterCount()) {
      throw new SQLException(
          "Expanded non LONG bind data supplied after actual LONG or LOB column");
    }
    base.setString(position, value);
  }

  public void setBigDecimal(int position, BigDecimal value) throws SQLException {
    base.setBigDecimal(position, new NUMBER(value).bigDecimalValue());
  }

  public void setDouble(int position, double value) throws SQLException {
    base.setDouble(position, session.sendsBinaryFloats() ? value : new NUMBER(value).doubleValue());
  }

  public void setNull(int position, int type) throws SQLException {
    if (type == Types.OTHER) {
      throw new SQLException("Invalid column type: " + type);
    }
    base.setNull(position, type);
  }
}
