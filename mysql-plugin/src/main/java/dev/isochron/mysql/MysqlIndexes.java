package dev.isochron.mysql;

import dev.isochron.database.definition.ColumnDraft;
import dev.isochron.database.definition.IndexDefinition;
import dev.isochron.database.definition.IndexPart;
import dev.isochron.database.definition.TableDraft;
import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TypedSql;
import dev.isochron.database.expression.UntranslatableException;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes the indexes of a copy for MySQL and MariaDB, from their parts. */
final class MysqlIndexes {
  private static final int MOST_PARTS = 16;
  private static final int LONGEST_PREFIX = 191;
  private static final int BYTES_PER_CHARACTER = 4;

  /** A hash, or the largest number. */
  private static final int FIXED_BYTES = 32;

  private final MysqlDefinitionWriter writer;
  private final Identifiers names;
  private final boolean isMariadb;

  MysqlIndexes(MysqlDefinitionWriter writer, Identifiers names, boolean isMariadb) {
    this.writer = writer;
    this.names = names;
    this.isMariadb = isMariadb;
  }

  /**
   * The parts, in brackets. Long text is indexed by its start. If it must be unique, MariaDB hashes
   * it by itself, and MySQL gets the hash as one more part.
   */
  String partsOf(TableDraft table, IndexDefinition index)
      throws UntranslatableException, SQLException {
    boolean isOrdered = index.method().equals(IndexDefinition.ORDERED);
    long bytes = 0;
    for (IndexPart part : index.parts()) {
      bytes +=
          part.column().isPresent()
              ? bytesOf(table.column(part.column().get()), part.prefix())
              : MysqlDdl.KEY_BYTES / index.parts().size();
    }
    boolean isTooLong = isOrdered && bytes > MysqlDdl.KEY_BYTES && !(isMariadb && index.isUnique());
    int share = (MysqlDdl.KEY_BYTES / index.parts().size() - FIXED_BYTES) / BYTES_PER_CHARACTER;
    List<String> parts = new ArrayList<>();
    List<String> hashes = new ArrayList<>();
    for (IndexPart part : index.parts()) {
      if (!part.column().isPresent()) {
        parts.add(expression(table, index, part, share) + part.order());
        continue;
      }
      ColumnDraft column = table.column(part.column().get());
      if (column.spec().type().kind() == Kind.JSON) {
        throw new UntranslatableException("the target cannot index JSON");
      }
      String name = names.quote(column.name());
      int prefix = part.prefix();
      if (isTooLong && bytesOf(column, prefix) > (long) share * BYTES_PER_CHARACTER) {
        if (index.isUnique() && table.isPartitioned()) {
          throw new UntranslatableException("it is too long for a partitioned table");
        }
        hashes.add(
            hash(
                column
                    .source()
                    .comparison()
                    .folded(prefix == 0 ? name : "LEFT(" + name + ", " + prefix + ")")));
        prefix = Math.min(share, LONGEST_PREFIX);
      }
      boolean isWhole =
          prefix == 0 || (column.spec().type().size() > 0 && prefix >= column.spec().type().size());
      parts.add(name + (isWhole ? "" : "(" + prefix + ")") + part.order());
    }
    if (index.isUnique()) {
      parts.addAll(hashes);
    }
    if (!index.condition().isEmpty() && index.isUnique()) {
      // A row with a NULL is no duplicate of any other.
      requireFunctional(table, index.condition());
      parts.add(
          "(CASE WHEN "
              + writer.expressionsOf(table).condition(index.condition())
              + " THEN 1 END)");
    } else if (!index.condition().isEmpty()) {
      table.leave(
          "index option",
          index.name(),
          "the target has no partial indexes, so the copy's has every row");
    }
    if (parts.size() > MOST_PARTS) {
      throw new UntranslatableException(
          "the target's indexes have at most " + MOST_PARTS + " parts");
    }
    return "(" + String.join(", ", parts) + ")";
  }

  private String expression(TableDraft table, IndexDefinition index, IndexPart part, int share)
      throws UntranslatableException {
    requireFunctional(table, part.expression());
    TypedSql value = writer.expressionsOf(table).value(part.expression());
    // A change of case can double the length that the server allows for.
    boolean isLong =
        value.kind().hasLength() && (value.length() == 0 || value.length() > share / 2);
    if (value.kind() == Kind.JSON
        || value.kind() == Kind.TYPED_TEXT
        || (isLong && !index.isUnique())) {
      throw new UntranslatableException("the target cannot index so long a value");
    }
    return isLong ? hash(value.comparison().folded(value.sql())) : "(" + value.sql() + ")";
  }

  private void requireFunctional(TableDraft table, List<SqlToken> tokens)
      throws UntranslatableException {
    if (isMariadb) {
      throw new UntranslatableException("the target has no partial or expression indexes");
    }
    if (MysqlDefinitionWriter.columnsIn(table, tokens)
        .anyMatch(column -> column.source().identity().isPresent())) {
      throw new UntranslatableException("the target allows no AUTO_INCREMENT column in it");
    }
  }

  private static String hash(String sql) {
    return "(UNHEX(SHA2(" + sql + ", 256)))";
  }

  private static long bytesOf(ColumnDraft column, int prefix) {
    DataType type = column.spec().type();
    boolean isEnum =
        column.isEnum()
            || (column.keepsType() && column.source().column().typeName().matches("enum|set"));
    if (!type.kind().hasLength() || isEnum) {
      return type.kind() == Kind.DECIMAL ? FIXED_BYTES : Long.BYTES;
    }
    long length = prefix > 0 ? prefix : type.size();
    String collation = column.collation();
    int unit =
        collation.startsWith("utf8mb3") || collation.startsWith("utf8_")
            ? 3
            : collation.startsWith("utf") ? BYTES_PER_CHARACTER : 1;
    return length == 0 ? Integer.MAX_VALUE : length * unit;
  }
}
