package dev.isochron.redshift;

import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.dialect.RowRules;
import dev.isochron.database.dialect.SequenceRules;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.metadata.TableFinder;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlLexer;
import dev.isochron.postgresql.PostgresTables;
import java.sql.Connection;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** Amazon Redshift, through its own driver. */
public final class RedshiftDialect implements Dialect {
  private static final SqlLexer LEXER =
      new SqlLexer(
          String.join("|", SqlLexer.BACKSLASH_STRING, SqlLexer.DOLLAR_STRING, SqlLexer.QUOTED_NAME),
          SqlLexer.LINE_COMMENT + "|" + SqlLexer.NESTING_COMMENT,
          "??");

  @Override
  public boolean accepts(String url) {
    return url.startsWith("jdbc:redshift:");
  }

  @Override
  public TypeTable types() {
    return column -> Optional.ofNullable(RedshiftTypes.map(column));
  }

  @Override
  public TableFinder tables() {
    return RedshiftTables::find;
  }

  @Override
  public Listing listing() {
    return PostgresTables.LISTING;
  }

  @Override
  public SessionRules session() {
    return new RedshiftSession();
  }

  @Override
  public InsertRules inserts() {
    return new InsertRules() {
      @Override
      public int maxParameters() {
        return Short.MAX_VALUE;
      }

      /** Each statement is dear, however few its rows. */
      @Override
      public int defaultBatchSize() {
        return maxParameters();
      }

      @Override
      public Optional<SequenceRules> sequences() {
        return Optional.of(new RedshiftIdentities());
      }

      /** The server takes no COPY from a client. */
      @Override
      public OptionalInt bulkBatchSize() {
        return OptionalInt.of(maxParameters());
      }
    };
  }

  @Override
  public RowRules rows() {
    return new RowRules() {
      @Override
      public SavepointSupport savepoints() {
        return SavepointSupport.NONE;
      }

      @Override
      public boolean enforcesKeys() {
        return false;
      }
    };
  }

  @Override
  public OwnTableRules ownTables() {
    return new OwnTableRules(
        "BIGINT", length -> "VARCHAR(" + 4 * length + ")", "VARCHAR(65535)", "TIMESTAMPTZ");
  }

  @Override
  public DdlRules ddl(Database database) {
    return new RedshiftDdl(database);
  }

  @Override
  public Optional<StagingRules> staging() {
    return Optional.of(new RedshiftStaging());
  }

  @Override
  public ReadRules reads() {
    return ReadRules.drawingBy("RANDOM()");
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
