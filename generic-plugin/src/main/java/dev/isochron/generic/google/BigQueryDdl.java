package dev.isochron.generic.google;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableSpec;
import dev.isochron.values.DataType;
import dev.isochron.values.DataType.Family;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** How BigQuery creates and alters tables. */
final class BigQueryDdl extends DdlRules {
  BigQueryDdl(Database database) {
    super(database);
  }

  @Override
  public ColumnTypes types() {
    return new ColumnTypes()
        .with(Family.INTEGER, "INT64")
        .with(Family.BOOLEAN, "BOOL")
        .with(Family.DOUBLE, "FLOAT64")
        .with(
            Family.DECIMAL,
            type ->
                (GoogleSql.fitsNumeric(type) ? "NUMERIC(" : "BIGNUMERIC(")
                    + type.size()
                    + ","
                    + type.scale()
                    + ")")
        .decimals(
            type -> type.scale() <= 38 && type.size() - type.scale() <= 38,
            DataType.decimal(76, 38))
        .with(Family.TEXT, length -> "STRING(" + length + ")", Integer.MAX_VALUE, "STRING")
        .with(Family.BYTES, length -> "BYTES(" + length + ")", Integer.MAX_VALUE, "BYTES")
        .with(Family.TIME, "TIME")
        .with(Family.WALL_CLOCK, "DATETIME")
        .with(Family.INSTANT, "TIMESTAMP");
  }

  @Override
  public List<String> create(TableSpec table) throws SQLException {
    refuseOptions(table);
    return Collections.singletonList(
        createWith(table, table.columns(), primaryKey(table, " NOT ENFORCED")));
  }

  /** A column cannot become required. */
  @Override
  public List<String> changeColumn(Table table, ColumnChange change) throws SQLException {
    boolean isPossible =
        change.widensOnly("int64|(big)?numeric|string|bytes")
            && (change.isNullable() || !change.changesNullability());
    return isPossible ? super.changeColumn(table, change) : Collections.emptyList();
  }
}
