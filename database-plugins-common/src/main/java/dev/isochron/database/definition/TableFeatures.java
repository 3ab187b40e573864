package dev.isochron.database.definition;

import dev.isochron.database.expression.Expression;
import dev.isochron.database.expression.ExpressionParser;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.UntranslatableException;
import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A table's definition as things that can be compared with another table's. */
final class TableFeatures {
  /** One thing, as it is shown and as it is compared. */
  static final class Feature {
    final String subject;
    final String text;
    final String meaning;

    Feature(String subject, String text, String meaning) {
      this.subject = subject;
      this.text = text;
      this.meaning = meaning;
    }

    @Override
    public String toString() {
      return subject + ": " + text;
    }
  }

  private final Map<String, String> functions;
  private final boolean isSameProduct;
  private final TableDefinition table;
  private final List<Feature> constraints = new ArrayList<>();

  /** What a server or a copy adds by itself. It matches, but is never missed. */
  private final Set<Feature> implied = new HashSet<>();

  private final Map<String, Feature> settings = new LinkedHashMap<>();

  TableFeatures(DefinitionReader reader, Table own, boolean isSameProduct) throws SQLException {
    functions = reader.functions();
    this.isSameProduct = isSameProduct;
    table = reader.read(own);
    if (!own.key().isEmpty() && table.indexes().stream().noneMatch(IndexDefinition::isPrimary)) {
      add("primary key", list(own.key()), "primary key" + lower(list(own.key())), false);
    }
    table.indexes().forEach(this::addIndex);
    table.foreignKeys().forEach(this::addForeignKey);
    for (CheckConstraint check : table.checks()) {
      boolean isOfType = check.name().matches("(?s).*" + CheckConstraint.OF_TYPE + "(_\\d+)?");
      add(
          "check " + MessageText.name(check.name()),
          SqlToken.join(check.condition()),
          "check " + meaningOf(check.condition()) + check.holds(),
          isSameProduct ? check.typedColumn().isPresent() : isOfType);
    }
    set("comment on the table", table.comment());
    table.columns().forEach(this::addColumn);
  }

  /** By what they belong to. One that is not set has no meaning. */
  Map<String, Feature> settings() {
    return settings;
  }

  List<Feature> notIn(TableFeatures other) {
    Set<String> meanings =
        other.constraints.stream().map(feature -> feature.meaning).collect(Collectors.toSet());
    return constraints.stream()
        .filter(feature -> !implied.contains(feature) && !meanings.contains(feature.meaning))
        .collect(Collectors.toList());
  }

  private void add(String subject, String text, String meaning, boolean isImplied) {
    Feature feature = new Feature(subject, text, meaning);
    constraints.add(feature);
    if (isImplied) {
      implied.add(feature);
    }
  }

  private void addIndex(IndexDefinition index) {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    StringJoiner meaning = new StringJoiner(", ", "(", ")");
    for (IndexPart part : index.parts()) {
      // Elsewhere, the start of a value stands for all of it, unless it must be unique.
      boolean prefixCounts =
          part.prefix() > 0 && (isSameProduct || (index.isUnique() && !index.isPrimary()));
      text.add(
          part.column().orElseGet(() -> SqlToken.join(part.expression()))
              + (part.prefix() > 0 ? "(" + part.prefix() + ")" : "")
              + part.order());
      meaning.add(
          part.column().map(TableFeatures::lower).orElseGet(() -> meaningOf(part.expression()))
              + (prefixCounts ? "(" + part.prefix() + ")" : "")
              + (index.isPrimary() ? "" : part.order()));
    }
    String method = index.method().equals(IndexDefinition.ORDERED) ? "" : index.method() + " ";
    String kind =
        index.isPrimary() ? "primary key" : method + (index.isUnique() ? "unique " : "") + "index";
    String extras =
        (index.isDeferrable() ? " DEFERRABLE" : "")
            + index.extras().stream().map(extra -> " with " + extra).collect(Collectors.joining());
    boolean servesForeignKey =
        !index.isUnique()
            && table.foreignKeys().stream().anyMatch(key -> key.columns().equals(index.columns()));
    add(
        index.isPrimary() ? kind : kind + " " + MessageText.name(index.name()),
        text
            + (index.condition().isEmpty() ? "" : " WHERE " + SqlToken.join(index.condition()))
            + extras,
        kind + meaning + meaningOf(index.condition()) + extras,
        !isSameProduct && (index.standsForCollation() || servesForeignKey));
  }

  private void addForeignKey(ForeignKey key) {
    boolean isOwn = key.referencedTable().table().equals(table.table().name().table());
    String text =
        list(key.columns())
            + " REFERENCES "
            + (isOwn ? "itself" : key.referencedTable().table())
            + " "
            + list(key.referencedColumns())
            + (key.onDelete().changesRows() ? " ON DELETE " + key.onDelete().sql() : "")
            + (key.onUpdate().changesRows() ? " ON UPDATE " + key.onUpdate().sql() : "")
            + (key.isDeferrable() ? " DEFERRABLE" : "")
            + (key.isInitiallyDeferred() ? " INITIALLY DEFERRED" : "")
            + (key.isValidated() ? "" : " NOT VALID");
    add("foreign key " + MessageText.name(key.name()), text, lower(text), false);
  }

  private void addColumn(ColumnDetails column) {
    String name = MessageText.name(column.name());
    set("default of " + name, column.defaultValue());
    set("generation of " + name, column.generation());
    set("update of " + name, column.onUpdate());
    String identity =
        column
            .identity()
            .map(each -> (each.isAlways() ? "always, by " : "by ") + each.increment())
            .orElse("");
    settings.put(
        lower("identity of " + name), new Feature("identity of " + name, identity, identity));
    set("comment on " + name, column.comment());
    if (!column.members().isEmpty()) {
      set("members of " + name, String.join(", ", column.members()));
    }
  }

  private void set(String subject, String text) {
    settings.put(lower(subject), new Feature(subject, MessageText.value(text), text));
  }

  private void set(String subject, List<SqlToken> sql) {
    settings.put(lower(subject), new Feature(subject, SqlToken.join(sql), meaningOf(sql)));
  }

  private String meaningOf(List<SqlToken> sql) {
    if (sql.isEmpty()) {
      return "";
    }
    String ownSchema = Objects.toString(table.table().name().schema(), "");
    String plain =
        SqlToken.join(
            sql,
            token -> token.isIdentifier() && token.text().equals(ownSchema) ? "" : token.sql());
    try {
      return isSameProduct ? plain : canonical(ExpressionParser.parse(sql, functions), false);
    } catch (UntranslatableException e) {
      return plain;
    }
  }

  /**
   * Without what two servers, or a translation, spell differently: casts, and the folding of
   * compared text.
   */
  private static String canonical(Expression given, boolean isCompared) {
    Expression expression = given.withoutCasts();
    List<Expression> operands = expression.operands();
    String text = expression.text();
    Optional<BigDecimal> number = expression.number();
    if (number.isPresent()) {
      return number.get().stripTrailingZeros().toPlainString();
    }
    switch (expression.operator()) {
      case COLUMN:
        return lower(text);
      case STRING:
        if (text.matches("\\\\x\\p{XDigit}+")) {
          return bytes(text.substring(2));
        }
        return SqlToken.string(text.replaceFirst("(?<=:\\d\\d)(\\.0+)?(\\+00)?$", "")).sql();
      case BOOLEAN:
        return text.equals("true") ? "1" : "0";
      case BYTES:
        return text.matches("0[01]") ? text.substring(1) : bytes(text);
      case COMPARE:
        if (text.equals("=")
            && operands.get(1).operator() == Expression.Operator.BOOLEAN
            && operands.get(1).text().equals("true")) {
          return canonical(operands.get(0), false);
        }
        break;
      case CALL:
        if (text.matches("(current_|local|utc_)timestamp")) {
          return "now";
        }
        if (isCompared && text.matches("lower|rtrim") && operands.size() == 1) {
          return canonical(operands.get(0), true);
        }
        break;
      default:
    }
    boolean compares =
        EnumSet.of(Expression.Operator.COMPARE, Expression.Operator.IN, Expression.Operator.LIKE)
            .contains(expression.operator());
    String inside =
        operands.stream()
            .map(operand -> canonical(operand, compares))
            .collect(Collectors.joining(" "));
    return text.equals("||") ? inside : expression.operator() + text + "(" + inside + ")";
  }

  /** As the string that MySQL would show for them. */
  private static String bytes(String hex) {
    byte[] bytes = new BigInteger("01" + hex, 16).toByteArray();
    return SqlToken.string(new String(bytes, 1, bytes.length - 1, StandardCharsets.ISO_8859_1))
        .sql();
  }

  private static String list(List<String> names) {
    return "(" + String.join(", ", names) + ")";
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
