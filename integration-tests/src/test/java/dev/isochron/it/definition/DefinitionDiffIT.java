package dev.isochron.it.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.Main;
import dev.isochron.database.definition.DefinitionDiff;
import dev.isochron.database.dialect.Database;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What schema diff says of two tables besides their columns. */
class DefinitionDiffIT {
  private static List<String> diff(
      int exitCode,
      TestServer first,
      String table,
      TestServer second,
      String other,
      String... more) {
    StringWriter text = new StringWriter();
    PrintWriter printed = new PrintWriter(text);
    Stream<String> words =
        Stream.of(
            "schema",
            "diff",
            "--from",
            first.urlWithAccount(),
            "--table",
            table,
            "--to",
            second.urlWithAccount(),
            "--to-table",
            other);
    assertThat(
            Main.execute(
                printed, printed, Stream.concat(words, Stream.of(more)).toArray(String[]::new)))
        .as(text::toString)
        .isEqualTo(exitCode);
    return text.toString().lines().toList();
  }

  @Test
  void eachDifferenceIsNamed() {
    SourceSchema both =
        SourceSchema.in(
            Product.POSTGRESQL,
            "CREATE TABLE $s.a (id serial PRIMARY KEY, n int DEFAULT 1 CHECK (n > 0), up int REFERENCES $s.a, code text CONSTRAINT one UNIQUE)",
            "CREATE TABLE $s.b (id int PRIMARY KEY, n int DEFAULT 2 CHECK (n > 0), up int REFERENCES $s.b ON DELETE CASCADE, code text)",
            "CREATE INDEX by_code ON $s.b (code DESC)",
            "COMMENT ON COLUMN $s.b.n IS 'Count'");
    String a = both.name() + ".a";
    String b = both.name() + ".b";

    assertThat(diff(1, both.server(), a, both.server(), b))
        .containsExactly(
            "missing: unique index 'one': (code)",
            "missing: foreign key 'a_up_fkey': (up) REFERENCES itself (id)",
            "extra: index 'by_code': (code DESC)",
            "extra: foreign key 'b_up_fkey': (up) REFERENCES itself (id) ON DELETE CASCADE",
            "missing: identity of 'id': by 1",
            "changed: default of 'n' is 2, expected 1",
            "extra: comment on 'n': 'Count'",
            "7 differences.");
    assertThat(diff(0, both.server(), a, both.server(), b, "--data-only"))
        .containsExactly("No differences.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      MYSQL      | MYSQL      |
      POSTGRESQL | POSTGRESQL |
      MYSQL      | POSTGRESQL | fulltext index 'by_notes', update of 'changed', generation of 'third'
      MARIADB    | POSTGRESQL | fulltext index 'by_notes', update of 'changed', generation of 'third'
      MARIADB    | MYSQL      | generation of 'third'
      """)
  void aCopyDiffersOnlyByWhatWasLeftBehind(Product from, Product to, String missing) {
    String shop = Shop.createIn(from.server());
    PlannedCopy copy =
        new PlannedCopy(from.server(), shop, Shop.TABLES, to.server()).run(List.of());

    List<String> lines = new ArrayList<>();
    try (Database first = new Engine(from.server()).open();
        Database second = new Engine(to.server()).open()) {
      Shop.TABLES.forEach(
          table ->
              lines.addAll(
                  DefinitionDiff.lines(
                      first, first.table(shop, table), second, second.table(copy.schema, table))));
    }

    assertThat(lines)
        .as("%s", lines)
        .map(line -> line.replaceFirst("missing: (.*?'): .*", "$1"))
        .containsExactly(missing == null ? new String[0] : missing.split(", "));
  }
}
