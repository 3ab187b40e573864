package dev.isochron.database.standard;

import dev.isochron.database.ddl.ColumnChange;
import dev.isochron.database.ddl.ColumnTypes;
import dev.isochron.database.definition.DefinitionReader;
import dev.isochron.database.definition.DefinitionSupport;
import dev.isochron.database.definition.DefinitionWriter;
import dev.isochron.database.definition.StandardDefinitionWriter;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.table.Table;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** Tables in standard SQL, which H2 speaks. Another database may lack some of the types. */
final class StandardDdl extends DdlRules implements DefinitionSupport {
  StandardDdl(Database database) {
    super(database);
  }

  @Override
  public ColumnTypes types() throws SQLException {
    ColumnTypes standard =
        new ColumnTypes()
            .with(
                Kind.DECIMAL,
                type ->
                    type.size() == 0
                        ? "DECFLOAT"
                        : "DECIMAL(" + type.size() + "," + type.scale() + ")")
            .with(Kind.FLOAT, "REAL")
            .digitsOfASecond(9)
            .with(Kind.TIME, "TIME(%d)")
            .with(Kind.OFFSET_TIME, "TIME(%d) WITH TIME ZONE")
            .with(Kind.WALL_CLOCK, "TIMESTAMP(%d)")
            .with(Kind.INSTANT, "TIMESTAMP(%d) WITH TIME ZONE")
            .with(Kind.OFFSET_INSTANT, "TIMESTAMP(%d) WITH TIME ZONE");
    // H2's VARCHAR needs no length, and unlike a CLOB can be indexed.
    boolean isH2 = StandardDialect.isH2(database.connection());
    standard
        .with(
            Kind.TEXT,
            length -> "VARCHAR(" + length + ")",
            Integer.MAX_VALUE,
            isH2 ? "VARCHAR" : "CLOB")
        .with(
            Kind.BYTES,
            length -> "VARBINARY(" + length + ")",
            Integer.MAX_VALUE,
            isH2 ? "VARBINARY" : "BLOB");
    return isH2 ? standard.with(Kind.UUID, "UUID") : standard.keys(1020, "");
  }

  @Override
  public List<String> changeColumn(Table table, ColumnChange change) throws SQLException {
    return change.widensOnly(
            "\\w*int(eger)?|decimal|numeric|real|date|time.*|var(char|binary)|(character|binary) varying")
        ? super.changeColumn(table, change)
        : Collections.emptyList();
  }

  @Override
  public DefinitionReader definitionReader() throws SQLException {
    return StandardDialect.isH2(database.connection())
        ? new H2DefinitionReader(database)
        : new DefinitionReader(database);
  }

  @Override
  public DefinitionWriter definitionWriter(Database source) throws SQLException {
    return StandardDialect.isH2(database.connection())
        ? new H2DefinitionWriter(database, source)
        : new StandardDefinitionWriter(database, source);
  }
}
