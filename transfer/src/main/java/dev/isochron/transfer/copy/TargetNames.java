package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Finds each table's target: the one that was named, one that exists, or a new one. */
final class TargetNames {
  private final Database to;
  private final TableCatalog catalog;
  private final String ownSourceSchema;
  private final String ownTargetSchema;
  private final boolean keepsSchemas;

  /** How many of the source tables have each name, in lower case. */
  private final Map<String, Long> sourceNames;

  private final Map<String, List<TableName>> listings = new HashMap<>();
  private final Map<String, Optional<Table>> found = new HashMap<>();

  TargetNames(Database from, Database to, List<TableRequest> requests) {
    this.to = to;
    catalog = new TableCatalog(to);
    ownSourceSchema = from.ownSchema();
    ownTargetSchema = to.ownSchema();
    List<TableName> unnamed =
        requests.stream()
            .filter(request -> request.target == null)
            .map(request -> request.source.name())
            .collect(toList());
    keepsSchemas = unnamed.stream().map(TableName::qualifier).distinct().count() > 1;
    sourceNames =
        unnamed.stream()
            .collect(Collectors.groupingBy(name -> lower(name.table()), Collectors.counting()));
  }

  /**
   * As a {@link LoadSpec} takes it. Tables from several schemas keep them, but for the source
   * connection's own.
   */
  String typedFor(TableRequest request) {
    if (request.target != null) {
      return request.target;
    }
    TableName source = request.source.name();
    String schema = source.schema();
    boolean isAlone = sourceNames.getOrDefault(lower(source.table()), 0L) == 1;
    if (!keepsSchemas || schema == null || schema.equals(ownSourceSchema)) {
      return existing(null, source.table(), isAlone).orElseGet(() -> adopted(source.table()));
    }
    String kept = to.identifiers().adopted(schema);
    Optional<String> known = existing(kept, source.table(), isAlone);
    if (!known.isPresent() && isAlone) {
      known = existing(null, source.table(), true);
    }
    return known.orElseGet(() -> adopted(schema, source.table()));
  }

  /**
   * The table of this name, or else the only one that differs in case, unless other source tables
   * do too.
   */
  private Optional<String> existing(@Nullable String schema, String table, boolean ignoresCase) {
    String exact =
        TableChoice.typed(schema == null ? TableName.of(table) : TableName.of(schema, table));
    if (find(exact).isPresent()) {
      return Optional.of(exact);
    }
    String adopted = to.identifiers().adopted(table);
    List<TableName> alike =
        listings
            .computeIfAbsent(
                String.valueOf(schema),
                any ->
                    catalog.list(schema == null ? null : TableChoice.typed(TableName.of(schema))))
            .stream()
            .filter(name -> ignoresCase && name.table().equalsIgnoreCase(table))
            .collect(toList());
    if (alike.stream().anyMatch(name -> name.table().equals(adopted))) {
      alike.removeIf(name -> !name.table().equals(adopted));
    }
    if (alike.size() > 1) {
      throw new FaultException(
          "The target has the tables " + alike + ", which differ from its name only in case.",
          "Name the one that you mean as its target.");
    }
    return alike.stream()
        .findFirst()
        .map(name -> TableChoice.typed(schema == null ? TableName.of(name.table()) : name));
  }

  /** The target's table of a name that {@link #typedFor} gave. */
  Optional<Table> find(String typed) {
    return found.computeIfAbsent(typed, first -> catalog.find(null, typed));
  }

  private String adopted(String... parts) {
    return TableChoice.typed(
        new TableName(Stream.of(parts).map(to.identifiers()::adopted).collect(toList())));
  }

  /** The name that a new table gets, with its schema. */
  TableName qualified(TableName name) {
    String schema = name.qualifier().isEmpty() ? ownTargetSchema : "";
    return schema.isEmpty() ? name : TableName.of(schema, name.table());
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
