package dev.isochron.postgresql;

import dev.isochron.database.definition.IndexDefinition;
import dev.isochron.database.definition.IndexPart;
import dev.isochron.database.definition.TableDefinition;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.Expression;
import dev.isochron.database.expression.ExpressionParser;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.expression.TextComparison.Strength;
import dev.isochron.database.expression.TokenCursor;
import dev.isochron.database.expression.UntranslatableException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a table's indexes, with the constraints that they serve. */
final class PostgresIndexReader {
  /**
   * Ends the name of an index that a copy made to ignore case, or trailing spaces, as its source
   * did.
   */
  static final String FOR_COLLATION = "_ci";

  private static final String INDEXES =
      "SELECT c.relname, amname, indisprimary, indisunique, indimmediate, indnatts > indnkeyatts AS includes, contype,"
          + " pg_get_constraintdef(k.oid) AS constraint_sql, pg_get_indexdef(indexrelid) AS index_sql, pg_get_expr(indpred, indrelid) AS condition,"
          + " obj_description(indexrelid, 'pg_class') AS comment,"
          + " ARRAY(SELECT pg_get_indexdef(indexrelid, i, false) FROM generate_series(1, indnkeyatts) i) AS parts,"
          + " ARRAY(SELECT (indoption[i - 1] & 1)::text FROM generate_series(1, indnkeyatts) i) AS descending,"
          + " ARRAY(SELECT COALESCE((SELECT to_jsonb(l)::text FROM pg_collation l WHERE l.oid = indcollation[i - 1] AND NOT collisdeterministic"
          + " AND l.oid NOT IN (SELECT attcollation FROM pg_attribute WHERE attrelid = indrelid AND attnum = indkey[i - 1])), '') FROM generate_series(1, indnkeyatts) i) AS collations"
          + " FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am a ON a.oid = relam"
          + " LEFT JOIN pg_constraint k ON conrelid = indrelid AND conindid = indexrelid AND contype IN ('p', 'u', 'x')"
          + " WHERE indrelid = ?::regclass AND indisvalid ORDER BY 1";

  private final TableDefinition table;
  private final Map<IndexDefinition, List<String>> collations = new HashMap<>();

  private PostgresIndexReader(TableDefinition table) {
    this.table = table;
  }

  static void readInto(TableDefinition table, Database database) throws SQLException {
    PostgresIndexReader reader = new PostgresIndexReader(table);
    table
        .indexes()
        .addAll(PostgresCatalog.about(database, table.table().name(), INDEXES, reader::index));
    table.indexes().forEach(reader::interpretCollations);
  }

  private IndexDefinition index(ResultSet row) throws SQLException {
    String constraint = Objects.toString(row.getString("contype"), "");
    TokenCursor sql = new TokenCursor(PostgresCatalog.tokens(row, "index_sql"));
    sql.until("USING");
    List<SqlToken> rest = sql.until();
    // Any index of equality is as good as an ordered one.
    String method = row.getString("amname").replaceFirst("^hash$", IndexDefinition.ORDERED);
    IndexDefinition index =
        new IndexDefinition(row.getString("relname"))
            .setMethod(constraint.equals("x") ? "exclusion" : method)
            .setPrimary(row.getBoolean("indisprimary"))
            .setUnique(row.getBoolean("indisunique"))
            .setConstraint(!constraint.isEmpty())
            .setDeferrable(!row.getBoolean("indimmediate"))
            .setCondition(PostgresCatalog.tokens(row, "condition"))
            .setOwnSql(constraint.isEmpty() ? rest : PostgresCatalog.tokens(row, "constraint_sql"))
            .setComment(Objects.toString(row.getString("comment"), ""));
    List<String> parts = PostgresCatalog.strings(row, "parts");
    List<String> descending = PostgresCatalog.strings(row, "descending");
    for (int i = 0; i < parts.size(); i++) {
      index.parts().add(part(SqlToken.split(parts.get(i)), descending.get(i).equals("1")));
    }
    if (row.getBoolean("includes")) {
      index.extras().add("its INCLUDE columns");
    }
    if (rest.stream().anyMatch(token -> token.is("DISTINCT"))
        && SqlToken.join(rest).contains(" NULLS NOT DISTINCT")) {
      index.extras().add("NULLS NOT DISTINCT");
    }
    collations.put(index, PostgresCatalog.strings(row, "collations"));
    return index;
  }

  /** The start of a column is what MySQL calls a prefix. */
  private static IndexPart part(List<SqlToken> tokens, boolean isDescending) {
    if (tokens.size() == 1) {
      return new IndexPart(tokens.get(0).text(), 0, isDescending);
    }
    try {
      Expression call = ExpressionParser.parse(tokens, Collections.emptyMap());
      boolean isStart =
          call.operator() == Expression.Operator.CALL
              && call.text().equals("left")
              && call.operands().size() == 2
              && call.operands().get(0).withoutCasts().operator() == Expression.Operator.COLUMN;
      int length =
          isStart ? call.operands().get(1).number().map(BigDecimal::intValue).orElse(0) : 0;
      return length > 0
          ? new IndexPart(call.columns().iterator().next(), length, isDescending)
          : new IndexPart(tokens, isDescending);
    } catch (UntranslatableException e) {
      return new IndexPart(tokens, isDescending);
    }
  }

  /**
   * Gives the columns of an index that stands for a collation the comparison that they had in its
   * source.
   */
  private void interpretCollations(IndexDefinition index) {
    List<String> own = collations.getOrDefault(index, Collections.emptyList());
    List<String> columns = new ArrayList<>();
    for (IndexPart part : index.parts()) {
      columns.add(
          part.column()
              .orElseGet(
                  () ->
                      part.expression().stream()
                          .filter(
                              token ->
                                  token.isIdentifier() && table.column(token.text()).isPresent())
                          .map(SqlToken::text)
                          .findFirst()
                          .orElse("")));
    }
    index.setStandsForCollation(
        index.isUnique()
            && index.condition().isEmpty()
            && index.name().matches("(?s).*" + FOR_COLLATION + "(_\\d+)?")
            && table.indexes().stream()
                .anyMatch(
                    other ->
                        !other.name().equals(index.name())
                            && other.isUnique()
                            && other.condition().isEmpty()
                            && other.columns().equals(columns)
                            && index.name().startsWith(stemOf(other))));
    if (!index.standsForCollation()) {
      if (own.stream().anyMatch(collation -> !collation.isEmpty())) {
        index.setMethod("nondeterministic");
      }
      return;
    }
    for (int i = 0; i < columns.size(); i++) {
      List<SqlToken> expression = index.parts().get(i).expression();
      Strength strength = own.get(i).isEmpty() ? Strength.EXACT : strengthOf(own.get(i));
      if (expression.stream().anyMatch(token -> token.is("lower"))) {
        strength =
            expression.stream().anyMatch(token -> token.is("translate"))
                ? Strength.CASE_AND_LATIN_ACCENTS
                : Strength.CASE;
      }
      TextComparison comparison =
          new TextComparison(strength, expression.stream().anyMatch(token -> token.is("rtrim")));
      table
          .column(columns.get(i))
          .filter(column -> !comparison.isExact())
          .ifPresent(column -> column.setComparison(comparison));
    }
  }

  /** A long name was cut to make room for the end. */
  private static String stemOf(IndexDefinition index) {
    return index.name().substring(0, Math.min(index.name().length(), PostgresDdl.NAME_BYTES / 4));
  }

  /** For a row of pg_collation as JSON, since the column of its locale has had three names. */
  static Strength strengthOf(String collation) {
    if (collation.matches("(?is).*(ks-level1|colStrength=primary).*")) {
      return Strength.PRIMARY;
    }
    return collation.matches("(?is).*(ks-level2|colStrength=secondary).*")
        ? Strength.SECONDARY
        : Strength.EXACT;
  }
}
