package dev.isochron.mysql;

import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.dialect.InsertRules;
import dev.isochron.database.mapping.TypeTable;

/** The same servers through MariaDB's driver, whose settings have other names. */
public final class MariadbDialect extends MysqlDialect {
  @Override
  public boolean accepts(String url) {
    return url.startsWith("jdbc:mariadb:");
  }

  @Override
  public TypeTable types() {
    return new MysqlTypes(new MariadbTemporalReader());
  }

  @Override
  public SessionRules session() {
    return new MariadbSession();
  }

  @Override
  public InsertRules inserts() {
    return new MysqlInserts(LocalStreams::throughMariadb);
  }
}
