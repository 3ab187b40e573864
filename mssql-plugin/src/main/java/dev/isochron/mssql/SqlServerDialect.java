package dev.isochron.mssql;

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
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import java.sql.Connection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** SQL Server 2016 and later, through Microsoft's driver. */
public final class SqlServerDialect implements Dialect {
  private static final Pattern LIMIT_ESCAPE = Pattern.compile("(?i)\\{\\s*limit\\s");
  // The server's collation decides whether case matters, so nothing is folded here.
  static final Identifiers IDENTIFIERS =
      new Identifiers(SqlServerDialect::quote, UnaryOperator.identity());

  private static final SqlLexer LEXER =
      new SqlLexer(
              SqlLexer.STRING + "|" + SqlLexer.QUOTED_NAME + "|\\[(?:[^]]++|]])*+]",
              SqlLexer.LINE_COMMENT + "|" + SqlLexer.NESTING_COMMENT,
              "?")
          // A variable lasts only as long as its batch.
          .withBlocks("DECLARE|SET\\s+NOCOUNT");

  @Override
  public boolean accepts(String url) {
    return url.toLowerCase(Locale.ROOT).startsWith("jdbc:sqlserver:");
  }

  @Override
  public TypeTable types() {
    return column -> Optional.ofNullable(SqlServerTypes.map(column));
  }

  @Override
  public TableFinder tables() {
    return SqlServerTables::find;
  }

  @Override
  public Listing listing() {
    return SqlServerTables.LISTING;
  }

  @Override
  public ScriptRules scripts() {
    return new ScriptRules() {
      /** Statements need no semicolon between them. */
      @Override
      public boolean mayHaveSeveralResults(String piece) {
        return true;
      }
    };
  }

  @Override
  public SessionRules session() {
    return new SqlServerSession();
  }

  @Override
  public InsertRules inserts() {
    return new SqlServerInserts();
  }

  @Override
  public RowRules rows() {
    return new SqlServerRows();
  }

  @Override
  public OwnTableRules ownTables() {
    return new OwnTableRules(
        "BIGINT", length -> "NVARCHAR(" + length + ")", "NVARCHAR(MAX)", "DATETIME2(6)");
  }

  @Override
  public DdlRules ddl(Database database) {
    return new SqlServerDdl(database);
  }

  @Override
  public Optional<StagingRules> staging() {
    return Optional.of(new SqlServerStaging());
  }

  @Override
  public ReadRules reads() {
    return new SqlServerReads();
  }

  @Override
  public SqlLexer lexer() {
    return LEXER;
  }

  @Override
  public Identifiers identifiers(Connection connection) {
    return IDENTIFIERS;
  }

  /** The driver puts SET FMTONLY ON first and does not end it, which WITH cannot follow. */
  @Override
  public String describable(String query) {
    return "; " + query;
  }

  /**
   * The driver rewrites its LIMIT escape inside any quotes but a string's, and cannot be told not
   * to.
   */
  private static String quote(String name) {
    if (LIMIT_ESCAPE.matcher(name).find()) {
      throw new FaultException(
          Fault.of(
              "SQL Server's driver would take the name "
                  + MessageText.value(name)
                  + " for a JDBC escape.",
              "Rename it, or use a view that gives it another name."));
    }
    return "[" + name.replace("]", "]]") + "]";
  }
}
