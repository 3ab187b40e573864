package dev.isochron.it.cli;

import dev.isochron.it.servers.TestServer;

/**
 * A PostgreSQL table of the ids 1, 2 and 3, and a URL whose account row security shows only the
 * first.
 */
record SecuredTable(String name, String url) {
  static SecuredTable on(TestServer postgres) {
    String role = postgres.create("ROLE", "LOGIN PASSWORD 'blinkered'");
    String table = postgres.table("id int PRIMARY KEY", "1", "2", "3");
    postgres.execute(
        "GRANT SELECT ON %1$s TO %2$s; ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON %1$s USING (id = 1)"
            .formatted(table, role));
    return new SecuredTable(
        table,
        postgres.url()
            + (postgres.url().contains("?") ? "&" : "?")
            + "user="
            + role
            + "&password=blinkered");
  }
}
