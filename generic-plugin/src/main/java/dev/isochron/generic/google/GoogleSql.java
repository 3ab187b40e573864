package dev.isochron.generic.google;

import dev.isochron.database.dialect.RowRules;
import dev.isochron.database.sql.CatalogQuery;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.sql.SqlLexer;
import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The language and the catalog that BigQuery and Spanner share. */
final class GoogleSql {
  static final SqlLexer LEXER =
      new SqlLexer(
          String.join(
              "|",
              "'{3}(?:[^'\\\\]++|\\\\.|'(?!''))*+'{3}",
              "\"{3}(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3}",
              SqlLexer.BACKSLASH_STRING,
              "\"(?:[^\"\\\\]++|\\\\.)*+\"",
              "`(?:[^`\\\\]++|\\\\.)*+`"),
          "(?:--|#)[^\\n]*+|" + SqlLexer.BLOCK_COMMENT,
          "?");

  static final Identifiers IDENTIFIERS =
      new Identifiers(
          name -> "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`",
          UnaryOperator.identity());

  static final RowRules ROWS =
      new RowRules() {
        @Override
        public SavepointSupport savepoints() {
          return SavepointSupport.NONE;
        }

        /** BigQuery's keys are NOT ENFORCED. */
        @Override
        public boolean enforcesKeys() {
          return false;
        }

        /** Both compare text by its bytes, and Spanner cannot update a key. */
        @Override
        public boolean comparesLoosely(Column column, Kind<?> kind) {
          return false;
        }
      };

  static final LocalDateTime FIRST = LocalDate.of(1, 1, 1).atStartOfDay();
  static final LocalDateTime LAST = LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX);
  static final Conversion<LocalDate, LocalDate> DATES =
      Limits.range(Kind.DATE, FIRST.toLocalDate(), LAST.toLocalDate());
  static final Conversion<Instant, Instant> INSTANTS =
      Limits.range(Kind.INSTANT, FIRST.toInstant(ZoneOffset.UTC), LAST.toInstant(ZoneOffset.UTC));

  private static final Pattern DECLARATION =
      Pattern.compile("(\\w+)(?:\\((\\d{1,18})(?:, ?(\\d{1,9}))?\\))?.*", Pattern.DOTALL);

  private GoogleSql() {}

  /** From a row of the column's name, its declaration, is_nullable and is_generated. */
  static Column column(ResultSet row) throws SQLException {
    String declaration = row.getString(2);
    Matcher parts = DECLARATION.matcher(declaration);
    if (!parts.matches()) {
      throw new SQLException("The catalog gives the type " + declaration);
    }
    return Column.named(row.getString(1), parts.group(1))
        .declaration(declaration)
        .length(parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)))
        .scale(parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)))
        .nullable(row.getString(3).equals("YES"))
        .generation(
            "ALWAYS".equals(row.getString(4)) ? Column.Generation.COMPUTED : Column.Generation.NONE)
        .build();
  }

  /** The primary key's columns. The prefix says whose views are meant. */
  static List<String> key(Connection connection, String prefix, String schema, String table)
      throws SQLException {
    String views = prefix + "INFORMATION_SCHEMA.";
    return CatalogQuery.strings(
        connection,
        "SELECT k.column_name FROM "
            + views
            + "TABLE_CONSTRAINTS c JOIN "
            + views
            + "KEY_COLUMN_USAGE k"
            + " ON k.table_schema = c.table_schema AND k.table_name = c.table_name AND k.constraint_name = c.constraint_name"
            + " WHERE c.table_schema = ? AND c.table_name = ? AND c.constraint_type = 'PRIMARY KEY' ORDER BY k.ordinal_position",
        Arrays.asList(schema, table));
  }

  static boolean fitsNumeric(DataType decimal) {
    return decimal.scale() <= 9 && decimal.size() - decimal.scale() <= 29;
  }
}
