package dev.isochron.mysql;

import dev.isochron.database.definition.CheckConstraint;
import dev.isochron.database.definition.ColumnDetails;
import dev.isochron.database.definition.ColumnDraft;
import dev.isochron.database.definition.Identity;
import dev.isochron.database.definition.TableDraft;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.sql.CatalogQuery;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the definitions of a copy's columns for MySQL and MariaDB. */
final class MysqlColumns {
  private static final int LONGEST_COMMENT = 1024;

  private final MysqlDefinitionWriter writer;
  private final Database database;
  private final boolean isSameMake;
  private final boolean isMariadb;

  MysqlColumns(
      MysqlDefinitionWriter writer, Database database, boolean isSameMake, boolean isMariadb) {
    this.writer = writer;
    this.database = database;
    this.isSameMake = isSameMake;
    this.isMariadb = isMariadb;
  }

  /** The one column that can be an AUTO_INCREMENT: the key's, if there are several. */
  Optional<ColumnDraft> numberedColumn(TableDraft table) {
    List<ColumnDraft> all =
        table.columns().stream()
            .filter(column -> column.source().identity().isPresent())
            .sorted(Comparator.comparing(column -> !table.spec().key().contains(column.name())))
            .collect(Collectors.toList());
    ColumnDraft chosen = null;
    for (ColumnDraft column : all) {
      Identity identity = column.source().identity().get();
      String name = column.source().name();
      if (chosen != null
          || identity.increment() < 0
          || !(isSameMake || writer.typeOf(column).matches("(?i)\\w*int\\b.*"))) {
        table.leave(
            "identity", name, "the target numbers only one integer column of a table, upwards");
        continue;
      }
      chosen = column;
      if (identity.increment() != 1
          || identity.isAlways()
          || identity.cycles()
          || identity.isShared()) {
        table.leave(
            "identity option",
            name,
            "AUTO_INCREMENT counts by one, for one table, never starts again, and takes a value that an insert gives");
      }
    }
    return Optional.ofNullable(chosen);
  }

  String definition(TableDraft table, ColumnDraft column, boolean isNumbered, String usualCollation)
      throws SQLException {
    ColumnDetails source = column.source();
    if (!column.keepsType()) {
      column.setSpec(MysqlPartitions.fitted(table.spec(), column.spec()));
    }
    String type = writer.typeOf(column);
    StringBuilder sql = new StringBuilder(database.identifiers().quote(column.name()) + " " + type);
    sql.append(
        column.collation().isEmpty() || column.collation().equals(usualCollation)
            ? ""
            : " COLLATE " + column.collation());
    Optional<String> generation =
        isMariadb && table.spec().key().contains(column.name())
            ? plainInKey(table, source)
            : writer.expressionsOf(table).generationOf(column);
    generation.ifPresent(
        expression ->
            sql.append(" GENERATED ALWAYS AS (")
                .append(expression)
                .append(source.isVirtual() ? ") VIRTUAL" : ") STORED"));
    if (!generation.isPresent() || !isMariadb) {
      sql.append(column.isNullable() && !isNumbered ? " NULL" : " NOT NULL");
    } else if (!column.isNullable()) {
      table
          .source()
          .checks()
          .add(
              new CheckConstraint(
                  table.source().table().name().table() + "_" + source.name() + "_not_null",
                  SqlToken.split(SqlToken.name(source.name()).sql() + " IS NOT NULL"),
                  true));
    }
    sql.append(isNumbered ? " AUTO_INCREMENT" : "");
    // MySQL takes a default for these types only as an expression.
    boolean needsBrackets = type.matches("(?i)\\w*(text|blob)|json");
    defaultOf(table, column)
        .ifPresent(
            value ->
                sql.append(" DEFAULT ")
                    .append(needsBrackets && !value.startsWith("(") ? "(" + value + ")" : value));
    if (isSameMake && !source.onUpdate().isEmpty()) {
      sql.append(" ON UPDATE ").append(SqlToken.join(source.onUpdate()));
    }
    if (isSameMake && !source.options().isEmpty()) {
      String options = SqlToken.join(source.options());
      if (writer.isSameProduct() || options.equals("INVISIBLE")) {
        sql.append(' ').append(options);
      } else {
        table.leave("column option", source.name(), "the target has no equal of " + options);
      }
    }
    return sql + comment(table, source.name(), source.comment());
  }

  private Optional<String> defaultOf(TableDraft table, ColumnDraft column) throws SQLException {
    Optional<String> value = writer.expressionsOf(table).defaultOf(column);
    boolean isZeroDate =
        column.source().column().typeName().matches("date(time)?|timestamp")
            && value.orElse("").matches("'\\d{4}-(00-\\d\\d|\\d\\d-00).*");
    if (isZeroDate
        && CatalogQuery.first(
                database.connection(), "SELECT @@SESSION.sql_mode", row -> row.getString(1))
            .contains("NO_ZERO_")) {
      table.leave(
          "default",
          column.source().name(),
          "the target's sql_mode refuses a date with a zero in it");
      return Optional.empty();
    }
    return value;
  }

  private static Optional<String> plainInKey(TableDraft table, ColumnDetails source) {
    if (!source.generation().isEmpty()) {
      table.leave(
          "generation",
          source.name(),
          "the target has no generated column in a primary key, so it is a plain one");
    }
    return Optional.empty();
  }

  /** With a space first; empty for none. */
  String comment(TableDraft table, String name, String text) {
    boolean fits =
        isSameMake || (text.length() <= LONGEST_COMMENT && MysqlColumnTypes.isShown(text));
    if (!fits) {
      table.leave(
          "comment",
          name,
          "the target holds " + LONGEST_COMMENT + " characters of three bytes or fewer");
    }
    return fits && !text.isEmpty() ? " COMMENT " + writer.string(text) : "";
  }
}
