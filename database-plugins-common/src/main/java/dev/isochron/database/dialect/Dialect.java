package dev.isochron.database.dialect;

import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.metadata.TableFinder;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlLexer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * What differs per database, in parts that each have one job. Implementations are stateless and are
 * found by {@link ServiceLoader}.
 */
public interface Dialect {
  boolean accepts(String url);

  /** Whether this dialect serves only the URLs that no other one accepts. */
  default boolean isFallback() {
    return false;
  }

  TypeTable types();

  TableFinder tables();

  Listing listing();

  default ScriptRules scripts() {
    return new ScriptRules() {};
  }

  SessionRules session();

  InsertRules inserts();

  RowRules rows();

  OwnTableRules ownTables();

  DdlRules ddl(Database database);

  /** Empty where a load cannot be staged and then published in one transaction. */
  Optional<StagingRules> staging();

  ReadRules reads();

  SqlLexer lexer();

  Identifiers identifiers(Connection connection) throws SQLException;

  /** The query, in the form in which the driver can describe it without running it. */
  default String describable(String query) {
    return query;
  }

  /** The dialect for a URL, chosen before connecting. */
  static Dialect forUrl(String url) {
    List<Dialect> accepting = new ArrayList<>();
    for (Dialect dialect : ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader())) {
      if (dialect.accepts(url)) {
        accepting.add(dialect);
      }
    }
    return accepting.stream()
        .min(Comparator.comparing(Dialect::isFallback))
        .orElseThrow(() -> new IllegalStateException("This artifact has no dialect for the URL"));
  }
}
