package dev.isochron.database.dialect;

import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Optional;

/**
 * A sequence that moves only by DDL, as in Oracle and SQL Server. The catalog cannot say where a
 * cached sequence stands, so one value is drawn, and the DDL runs only if a loaded key has reached
 * it.
 */
public abstract class RestartedSequence extends ColumnSequence {
  protected RestartedSequence(Database database, Table table, String column) {
    super(database, table, column);
  }

  /** The step between its values. Empty if the account may not draw from it and alter it. */
  protected abstract Optional<BigDecimal> increment() throws SQLException;

  /** Completes "the user lacks ...". */
  protected abstract String rights();

  protected abstract String nextValueQuery();

  protected abstract void restart(BigInteger next) throws SQLException;

  @Override
  public final Optional<String> obstacle() throws SQLException {
    return increment().isPresent() ? Optional.empty() : Optional.of("the user lacks " + rights());
  }

  @Override
  public final void advance() throws SQLException {
    Identifiers names = database.identifiers();
    BigInteger step =
        increment()
            .orElseThrow(() -> new SQLException("The user lacks " + rights()))
            .toBigInteger();
    String extreme = step.signum() > 0 ? "MAX" : "MIN";
    Optional<BigInteger> furthest =
        number(
            String.format(
                "SELECT %s(%s) FROM %s", extreme, names.quote(column), names.quote(table.name())));
    if (furthest.isPresent()) {
      BigInteger next = number(nextValueQuery()).orElseThrow(IllegalStateException::new);
      BigInteger ahead = furthest.get().subtract(next);
      if (ahead.signum() != -step.signum()) {
        // By whole steps, since two servers may share a range by taking turns in it.
        restart(next.add(ahead.divide(step).add(BigInteger.ONE).multiply(step)));
      }
    }
  }

  private Optional<BigInteger> number(String query) throws SQLException {
    return database
        .list(query, row -> Optional.ofNullable(row.getBigDecimal(1)).map(BigDecimal::toBigInteger))
        .get(0);
  }
}
