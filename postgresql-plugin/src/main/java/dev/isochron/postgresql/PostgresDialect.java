package dev.isochron.postgresql;

import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.BulkProtocol;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.RowRules;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.metadata.TableFinder;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlLexer;
import dev.isochron.database.table.Column;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL, through pgJDBC. */
public final class PostgresDialect implements Dialect {
  private static final SqlLexer LEXER =
      new SqlLexer(
          String.join(
              "|",
              "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'",
              SqlLexer.DOLLAR_STRING,
              SqlLexer.STRING,
              SqlLexer.QUOTED_NAME),
          SqlLexer.LINE_COMMENT + "|" + SqlLexer.NESTING_COMMENT,
          "??");

  /** The server's context for a bad value: "unnamed portal parameter $2 = '...'". */
  private static final Pattern PARAMETER = Pattern.compile("parameter \\$(\\d{1,5})");

  @Override
  public boolean accepts(String url) {
    return url.startsWith("jdbc:postgresql:");
  }

  @Override
  public TypeTable types() {
    return new TypeTable() {
      @Override
      public Optional<ColumnMapping<?>> map(Column column) {
        return Optional.of(PostgresTypes.map(column));
      }

      @Override
      public Column columnOf(ResultSetMetaData result, int position) throws SQLException {
        return Column.describedBy(result, position)
            .traitIf(BinaryResults.isBinary(result, position), Column.Trait.SENT_IN_BINARY)
            .build();
      }
    };
  }

  @Override
  public TableFinder tables() {
    return PostgresTables::find;
  }

  @Override
  public Listing listing() {
    return PostgresTables.LISTING;
  }

  @Override
  public SessionRules session() {
    return new PostgresSession();
  }

  @Override
  public InsertRules inserts() {
    return new InsertRules() {
      @Override
      public int maxParameters() {
        // Drivers before 42.4 count them in a signed short.
        return Short.MAX_VALUE;
      }

      @Override
      public Optional<BulkProtocol> bulkProtocol() {
        return Optional.of(new PostgresCopy());
      }

      @Override
      public Optional<SequenceRules> sequences() {
        return Optional.of(new PostgresSequences());
      }

      @Override
      public String overriding(List<Column> columns) {
        return columns.stream().anyMatch(c -> c.generation() == Column.Generation.IDENTITY)
            ? "OVERRIDING SYSTEM VALUE "
            : "";
      }

      @Override
      public OptionalInt refusedColumn(SQLException failure, List<Column> columns) {
        Matcher parameter = PARAMETER.matcher(String.valueOf(failure.getMessage()));
        int index = -1;
        // The last one, since the message quotes the value first.
        while (parameter.find()) {
          index = Integer.parseInt(parameter.group(1)) - 1;
        }
        return index >= 0 && index < columns.size() ? OptionalInt.of(index) : OptionalInt.empty();
      }
    };
  }

  @Override
  public RowRules rows() {
    return new PostgresRows();
  }

  @Override
  public OwnTableRules ownTables() {
    return new OwnTableRules("bigint", length -> "text", "text", "timestamptz");
  }

  @Override
  public DdlRules ddl(Database database) {
    return new PostgresDdl(database);
  }

  @Override
  public Optional<StagingRules> staging() {
    return Optional.of(new PostgresStaging());
  }

  @Override
  public ReadRules reads() {
    return new PostgresReads();
  }

  @Override
  public SqlLexer lexer() {
    return LEXER;
  }

  @Override
  public Identifiers identifiers(Connection connection) {
    return new Identifiers("\"", "\"", name -> name.toLowerCase(Locale.ROOT));
  }
}
