package dev.isochron.mysql;

import dev.isochron.database.definition.CheckConstraint;
import dev.isochron.database.definition.ColumnDetails;
import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.definition.Identity;
import dev.isochron.database.definition.IndexDefinition;
import dev.isochron.database.definition.IndexPart;
import dev.isochron.database.definition.TableDefinition;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TokenCursor;
import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Reads what SHOW CREATE TABLE gives. Unlike information_schema, that is never cached, does not
 * garble expressions, and opens only the one table.
 */
final class MysqlCreateTable {
  private static final String[] COLUMN_OPTIONS = {
    "NOT",
    "NULL",
    "DEFAULT",
    "ON",
    "AUTO_INCREMENT",
    "COMMENT",
    "CHECK",
    "INVISIBLE",
    "SRID",
    "GENERATED"
  };

  private final TableDefinition definition;
  private final List<ColumnDetails> numbered = new ArrayList<>();

  private MysqlCreateTable(TableDefinition definition) {
    this.definition = definition;
  }

  /** A view adds nothing. */
  static void readInto(TableDefinition definition, String sql) {
    TokenCursor tokens = new TokenCursor(SqlToken.splitWithBackslashes(sql));
    if (tokens.accept("CREATE", "TABLE")) {
      MysqlCreateTable parser = new MysqlCreateTable(definition);
      tokens.until("(");
      for (List<SqlToken> item : TokenCursor.items(tokens.bracketed())) {
        parser.item(item);
      }
      parser.options(new TokenCursor(tokens.until("PARTITION")));
      definition.setPartitioning(tokens.until());
    }
  }

  private void item(List<SqlToken> item) {
    TokenCursor tokens = new TokenCursor(item);
    if (tokens.peek().type() == SqlToken.Type.NAME) {
      definition.column(tokens.next().text()).ifPresent(column -> column(column, tokens));
    } else if (tokens.accept("CONSTRAINT")) {
      String name = tokens.next().text();
      if (tokens.accept("CHECK")) {
        definition
            .checks()
            .add(new CheckConstraint(name, tokens.bracketed(), !tokens.accept("NOT", "ENFORCED")));
      } else if (tokens.accept("FOREIGN", "KEY")) {
        foreignKey(name, tokens);
      }
    } else if (tokens.accept("PERIOD")) {
      definition.leave("period", SqlToken.join(item), "periods are not copied");
    } else {
      index(tokens);
    }
  }

  private void column(ColumnDetails column, TokenCursor tokens) {
    List<SqlToken> options = new ArrayList<>();
    tokens.until(COLUMN_OPTIONS);
    while (!tokens.atEnd()) {
      if (tokens.accept("GENERATED", "ALWAYS", "AS")) {
        column.setGeneration(tokens.bracketed()).setVirtual(tokens.accept("VIRTUAL"));
        tokens.until(COLUMN_OPTIONS);
      } else if (tokens.accept("DEFAULT")) {
        // DEFAULT NULL gives no tokens, which is no default.
        column.setDefaultValue(tokens.until(COLUMN_OPTIONS));
      } else if (tokens.accept("ON", "UPDATE")) {
        column.setOnUpdate(tokens.until(COLUMN_OPTIONS));
      } else if (tokens.accept("AUTO_INCREMENT")) {
        numbered.add(column);
      } else if (tokens.accept("COMMENT")) {
        column.setComment(tokens.next().text());
      } else if (tokens.accept("CHECK")) {
        definition
            .checks()
            .add(
                new CheckConstraint(
                    definition.table().name().table() + "_" + column.name() + "_check",
                    tokens.bracketed(),
                    true));
      } else if (!tokens.accept("NOT", "NULL") && !tokens.accept("NULL")) {
        options.add(tokens.next());
      }
    }
    column.setOptions(options);
  }

  private void index(TokenCursor tokens) {
    String kind =
        tokens.until("KEY").stream()
            .map(SqlToken::text)
            .collect(Collectors.joining())
            .toLowerCase(Locale.ROOT);
    tokens.next();
    boolean isPrimary = kind.equals("primary");
    IndexDefinition index =
        new IndexDefinition(
                isPrimary ? definition.table().name().table() + "_pkey" : tokens.next().text())
            .setPrimary(isPrimary)
            .setUnique(isPrimary || kind.equals("unique"))
            .setOwnSql(tokens.until());
    if (!kind.isEmpty() && !index.isUnique()) {
      index.setMethod(kind);
    }
    TokenCursor rest = new TokenCursor(index.ownSql());
    for (List<SqlToken> item : TokenCursor.items(rest.bracketed())) {
      TokenCursor part = new TokenCursor(item);
      if (part.peek().is("(")) {
        index.parts().add(new IndexPart(part.bracketed(), part.accept("DESC")));
      } else {
        String column = part.next().text();
        int prefix =
            part.bracketed().stream().mapToInt(token -> Integer.parseInt(token.text())).sum();
        index
            .parts()
            .add(new IndexPart(column, kind.equals("spatial") ? 0 : prefix, part.accept("DESC")));
      }
    }
    while (!rest.atEnd()) {
      if (rest.accept("COMMENT")) {
        index.setComment(rest.next().text());
      } else if (!rest.accept("USING", "BTREE") && !rest.accept("USING", "HASH")) {
        index.extras().add(SqlToken.join(rest.until("COMMENT")));
      }
    }
    definition.indexes().add(index);
  }

  private void foreignKey(String name, TokenCursor tokens) {
    TableName table = definition.table().name();
    List<String> columns = namesIn(tokens.bracketed());
    tokens.accept("REFERENCES");
    List<String> parts = namesIn(tokens.until("("));
    ForeignKey key =
        new ForeignKey(
            name,
            table,
            columns,
            parts.size() == 1 ? table.sibling(parts.get(0)) : new TableName(parts),
            namesIn(tokens.bracketed()));
    definition
        .foreignKeys()
        .add(key.withActions(action(tokens, "DELETE"), action(tokens, "UPDATE")));
  }

  private static ForeignKey.Action action(TokenCursor tokens, String event) {
    return tokens.accept("ON", event)
        ? ForeignKey.Action.of(SqlToken.join(tokens.until("ON")))
        : ForeignKey.Action.NO_ACTION;
  }

  private static List<String> namesIn(List<SqlToken> tokens) {
    return tokens.stream()
        .filter(SqlToken::isIdentifier)
        .map(SqlToken::text)
        .collect(Collectors.toList());
  }

  private void options(TokenCursor tokens) {
    BigInteger next = BigInteger.ONE;
    String name = definition.table().name().table();
    while (!tokens.atEnd()) {
      if (tokens.accept("AUTO_INCREMENT", "=")) {
        next = new BigInteger(tokens.next().text());
      } else if (tokens.accept("COMMENT", "=")) {
        definition.setComment(tokens.next().text());
      } else if (tokens.accept("COLLATE", "=")) {
        definition.setCollation(tokens.next().text());
      } else if (tokens.accept("DEFAULT", "CHARSET", "=") || tokens.accept("TABLESPACE")) {
        tokens.next();
      } else if (tokens.accept("WITH", "SYSTEM", "VERSIONING")) {
        definition.leave(
            "system versioning", name, "the copy has the current rows, and keeps no history");
      } else if (!tokens.accept("ENGINE", "=", "InnoDB")
          && !tokens.accept("ROW_FORMAT", "=", "DYNAMIC")) {
        String option = tokens.next().text();
        definition.leave(
            "table option",
            option + (tokens.accept("=") ? "=" + tokens.next().text() : ""),
            "the copy has the target's usual storage");
      }
    }
    for (ColumnDetails column : numbered) {
      column.setIdentity(new Identity(next));
    }
  }
}
