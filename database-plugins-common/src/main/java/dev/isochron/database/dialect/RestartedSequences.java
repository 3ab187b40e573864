package dev.isochron.database.dialect;

import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * For a database whose sequences move only by DDL. Its catalog cannot say where a cached sequence
 * stands, so one value is drawn, and the DDL runs only if a loaded key has reached that.
 */
public abstract class RestartedSequences implements SequenceRules {
  /** One sequence, which numbers one column. */
  protected interface Sequence {
    /** The step between its values. Empty if the account may not draw from it and alter it. */
    Optional<BigInteger> increment() throws SQLException;

    /** Completes "the user lacks ...". */
    String rights();

    /** A query for its next value. */
    String drawing();

    void restart(BigInteger next) throws SQLException;
  }

  /** By the names of their columns. */
  protected abstract Map<String, Sequence> sequencesOf(Database database, TableName table)
      throws SQLException;

  private Map<String, Sequence> behind(Database database, Table table, List<Column> columns)
      throws SQLException {
    Map<String, Sequence> sequences = new LinkedHashMap<>(sequencesOf(database, table.name()));
    sequences.keySet().retainAll(Column.namesOf(columns));
    return sequences;
  }

  @Override
  public List<Column> numbered(Database database, Table table, List<Column> columns)
      throws SQLException {
    Set<String> names = behind(database, table, columns).keySet();
    return columns.stream()
        .filter(column -> names.contains(column.name()))
        .collect(Collectors.toList());
  }

  @Override
  public Optional<String> obstacle(Database database, Table table, List<Column> columns)
      throws SQLException {
    for (Sequence sequence : behind(database, table, columns).values()) {
      if (!sequence.increment().isPresent()) {
        return Optional.of("the user lacks " + sequence.rights());
      }
    }
    return Optional.empty();
  }

  @Override
  public void advance(Database database, Table table, List<Column> columns) throws SQLException {
    Identifiers names = database.identifiers();
    for (Map.Entry<String, Sequence> each : behind(database, table, columns).entrySet()) {
      Sequence sequence = each.getValue();
      BigInteger step =
          sequence
              .increment()
              .orElseThrow(() -> new SQLException("The user lacks " + sequence.rights()));
      Optional<BigInteger> furthest =
          number(
              database,
              String.format(
                  "SELECT %s(%s) FROM %s",
                  step.signum() > 0 ? "MAX" : "MIN",
                  names.quote(each.getKey()),
                  names.quote(table.name())));
      if (furthest.isPresent()) {
        BigInteger next =
            number(database, sequence.drawing()).orElseThrow(IllegalStateException::new);
        BigInteger ahead = furthest.get().subtract(next);
        if (ahead.signum() != -step.signum()) {
          // By whole steps, since two servers may share a range by taking turns in it.
          sequence.restart(next.add(ahead.divide(step).add(BigInteger.ONE).multiply(step)));
        }
      }
    }
  }

  private static Optional<BigInteger> number(Database database, String query) throws SQLException {
    return database
        .list(query, row -> Optional.ofNullable(row.getBigDecimal(1)).map(BigDecimal::toBigInteger))
        .get(0);
  }
}
