package dev.isochron.mysql;

import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.RowRules;
import dev.isochron.database.dialect.ScriptRules;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.metadata.TableFinder;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlLexer;
import java.sql.Connection;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** MySQL and MariaDB, through Connector/J. */
public class MysqlDialect implements Dialect {
  private static final SqlLexer LEXER =
      new SqlLexer(
          "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`",
          // The server runs what is inside /*! */.
          "(?:--(?=\\s|$)|#)[^\\n]*+|/\\*(?!!).*?\\*/",
          "?");

  @Override
  public boolean accepts(String url) {
    return url.toLowerCase(Locale.ROOT).startsWith("jdbc:mysql");
  }

  @Override
  public TypeTable types() {
    return new MysqlTypes(new BinaryTemporalReader());
  }

  @Override
  public TableFinder tables() {
    return MysqlTables::find;
  }

  @Override
  public Listing listing() {
    return MysqlTables.LISTING;
  }

  @Override
  public ScriptRules scripts() {
    return new ScriptRules() {
      @Override
      public Map<String, String> driverProperties() {
        return Collections.singletonMap("allowMultiQueries", "true");
      }
    };
  }

  @Override
  public SessionRules session() {
    return new MysqlSession();
  }

  @Override
  public InsertRules inserts() {
    return new MysqlInserts(LocalStreams::throughConnectorJ);
  }

  @Override
  public RowRules rows() {
    return new MysqlRows();
  }

  @Override
  public OwnTableRules ownTables() {
    return new OwnTableRules(
            "BIGINT", length -> "VARCHAR(" + length + ")", "LONGTEXT", "DATETIME(6)")
        .createdBy("CREATE TABLE %s (%s, PRIMARY KEY (%s)) ENGINE = InnoDB CHARACTER SET utf8mb4");
  }

  @Override
  public DdlRules ddl(Database database) {
    return new MysqlDdl(database);
  }

  @Override
  public Optional<StagingRules> staging() {
    return Optional.of(new MysqlStaging());
  }

  @Override
  public ReadRules reads() {
    return new MysqlReads();
  }

  @Override
  public SqlLexer lexer() {
    return LEXER;
  }

  @Override
  public Identifiers identifiers(Connection connection) {
    // Backticks work whether or not ANSI_QUOTES is on. The server folds names itself, or never.
    return new Identifiers("`", "`", UnaryOperator.identity());
  }
}
