package dev.isochron.database.definition;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.expression.UntranslatableException;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.MessageText;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Carries the foreign keys of new tables, to new tables and to those that exist. */
final class ForeignKeyPlanner {
  private final Database to;
  private final DefinitionWriter writer;
  private final Map<TableName, TableMapping> bySource = new HashMap<>();
  private final Map<TableName, TableDraft> drafts;
  private final Map<TableName, Optional<TableDefinition>> existing = new HashMap<>();
  private final Map<TableDraft, List<Link>> links = new LinkedHashMap<>();

  /** A foreign key whose tables and columns are all in the copy. */
  private static final class Link {
    final ForeignKey key;
    final List<ColumnDraft> columns;
    final TableMapping parent;
    final List<String> parentColumns;

    Link(
        ForeignKey key,
        List<ColumnDraft> columns,
        TableMapping parent,
        List<String> parentColumns) {
      this.key = key;
      this.columns = columns;
      this.parent = parent;
      this.parentColumns = parentColumns;
    }
  }

  /** The drafts are by their final names. */
  ForeignKeyPlanner(
      Database to,
      DefinitionWriter writer,
      List<TableMapping> tables,
      Map<TableName, TableDraft> drafts) {
    this.to = to;
    this.writer = writer;
    this.drafts = drafts;
    tables.forEach(mapping -> bySource.putIfAbsent(mapping.source().name(), mapping));
    for (TableDraft table : drafts.values()) {
      for (ForeignKey key : table.source().foreignKeys()) {
        try {
          Link link = link(table, key);
          links.computeIfAbsent(table, each -> new ArrayList<>()).add(link);
        } catch (UntranslatableException e) {
          table.leave("foreign key", key.name(), e.reason());
        }
      }
    }
  }

  private Link link(TableDraft table, ForeignKey key) throws UntranslatableException {
    TableMapping parent = mappingOf(key.referencedTable());
    List<String> parentColumns = new ArrayList<>();
    List<String> sourceColumns = new ArrayList<>();
    List<String> copied = new ArrayList<>(parent.columns().keySet());
    for (String name : key.referencedColumns()) {
      // MySQL keeps the name in the case in which the foreign key was typed.
      String exact =
          copied.get(
              Names.find(name, copied)
                  .orElseThrow(
                      () ->
                          new UntranslatableException(
                              "column "
                                  + MessageText.name(name)
                                  + " of "
                                  + key.referencedTable()
                                  + " is not copied")));
      sourceColumns.add(exact);
      parentColumns.add(parent.columns().get(exact));
    }
    List<ColumnDraft> columns = table.columns(key.columns());
    TableDraft parentDraft = drafts.get(parent.target());
    if (parentDraft != null) {
      parentDraft.joinedColumns().add(parentDraft.columns(sourceColumns));
    }
    table.joinedColumns().add(columns);
    if (key.onUpdate().changesRows()
        || (key.onDelete().changesRows() && key.onDelete() != ForeignKey.Action.CASCADE)) {
      columns.forEach(column -> column.setChangedByForeignKey(true));
    }
    if (key.onDelete() == ForeignKey.Action.CASCADE) {
      columns.forEach(column -> column.setDeletedByForeignKey(true));
    }
    return new Link(key, columns, parent, parentColumns);
  }

  private TableMapping mappingOf(TableName source) throws UntranslatableException {
    TableMapping mapping = bySource.get(source);
    if (mapping == null) {
      // Through JDBC's metadata, a table may be known by the name that was typed, with no schema.
      mapping = bySource.get(TableName.of(source.table()));
    }
    if (mapping == null) {
      throw new UntranslatableException("it refers to " + source + ", which is not in the copy");
    }
    return mapping;
  }

  /** Types pass down chains of foreign keys, so this goes on until none changes. */
  void alignTypes() throws SQLException {
    List<String> before = Collections.emptyList();
    for (int round = 0; round <= links.size(); round++) {
      List<String> after = new ArrayList<>();
      for (List<Link> ofTable : links.values()) {
        for (Link link : ofTable) {
          for (int i = 0; i < link.columns.size(); i++) {
            ColumnDraft column = link.columns.get(i);
            align(column, link.parent, link.parentColumns.get(i));
            after.add(writer.typeOf(column) + column.collation());
          }
        }
      }
      if (after.equals(before)) {
        return;
      }
      before = after;
    }
  }

  private void align(ColumnDraft column, TableMapping parent, String name) throws SQLException {
    TableDraft draft = drafts.get(parent.target());
    if (draft != null) {
      draft.columns().stream()
          .filter(each -> each.name().equals(name))
          .forEach(
              each ->
                  writer.align(column, each.spec().type(), writer.typeOf(each), each.collation()));
      return;
    }
    existingColumn(parent, name)
        .ifPresent(
            found ->
                to.dialect()
                    .types()
                    .portableType(found)
                    .ifPresent(
                        type ->
                            writer.align(column, type, found.declaration(), found.collation())));
  }

  private Optional<Column> existingColumn(TableMapping parent, String name) throws SQLException {
    return existing(parent)
        .map(TableDefinition::table)
        .flatMap(
            table -> {
              OptionalInt index = Names.find(name, table.columnNames());
              return index.isPresent()
                  ? Optional.of(table.columns().get(index.getAsInt()))
                  : Optional.empty();
            });
  }

  private Optional<TableDefinition> existing(TableMapping parent) throws SQLException {
    if (!existing.containsKey(parent.target())) {
      Optional<Table> table = to.dialect().tables().find(to.connection(), parent.target());
      existing.put(
          parent.target(),
          table.isPresent()
              ? Optional.of(DefinitionReader.of(to).read(table.get()))
              : Optional.empty());
    }
    return existing.getOrDefault(parent.target(), Optional.empty());
  }

  void write() throws SQLException {
    for (Map.Entry<TableDraft, List<Link>> entry : links.entrySet()) {
      TableDraft table = entry.getKey();
      List<String> actions = new ArrayList<>();
      for (Link link : entry.getValue()) {
        table
            .attempt("foreign key", link.key.name(), () -> action(table, link))
            .ifPresent(actions::add);
      }
      table.sql().foreignKeys().addAll(writer.altering(table, actions));
    }
  }

  private String action(TableDraft table, Link link) throws UntranslatableException, SQLException {
    TableDraft parent = drafts.get(link.parent.target());
    List<String> referenced = parent == null ? existingColumns(link) : link.parentColumns;
    List<List<String>> keys =
        parent == null
            ? existing(link.parent).map(TableDefinition::uniqueKeys).orElse(Collections.emptyList())
            : parent.uniqueKeys();
    List<String> key =
        keys.stream()
            .filter(each -> each.size() == referenced.size() && each.containsAll(referenced))
            .min(Comparator.comparing(each -> !each.equals(referenced)))
            .orElseThrow(
                () ->
                    new UntranslatableException(
                        "the columns that it refers to are not a unique key in the target"));
    // MySQL wants them in the order of that key.
    List<String> columns =
        key.stream()
            .map(name -> link.columns.get(referenced.indexOf(name)).name())
            .collect(Collectors.toList());
    String options = writer.foreignKeyOptions(table, link.key, parent);
    if (!table.sql().references().contains(link.parent.target())) {
      table.sql().references().add(link.parent.target());
    }
    String name = writer.constraintNames().claim(table, writer.nameFor(table, link.key.name()));
    table
        .sql()
        .foreignKeyDefinitions()
        .add(
            new ForeignKey(name, table.sql().name(), columns, link.parent.target(), key)
                .withActions(link.key.onDelete(), link.key.onUpdate())
                .validated(link.key.isValidated()));
    Identifiers names = to.identifiers();
    return "ADD CONSTRAINT "
        + names.quote(name)
        + " FOREIGN KEY ("
        + names.list("", columns)
        + ") REFERENCES "
        + names.quote(link.parent.workingName().orElse(link.parent.target()))
        + " ("
        + names.list("", key)
        + ")"
        + options;
  }

  private List<String> existingColumns(Link link) throws UntranslatableException, SQLException {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < link.columns.size(); i++) {
      Kind<?> kind = link.columns.get(i).spec().type().kind();
      names.add(
          existingColumn(link.parent, link.parentColumns.get(i))
              .filter(
                  column ->
                      to.dialect()
                          .types()
                          .portableType(column)
                          .filter(type -> type.kind() == kind)
                          .isPresent())
              .orElseThrow(
                  () ->
                      new UntranslatableException(
                          link.parent.target() + " has no columns of its types"))
              .name());
    }
    return names;
  }
}
