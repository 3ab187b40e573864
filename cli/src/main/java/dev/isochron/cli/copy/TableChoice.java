package dev.isochron.cli.copy;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tables that the values of --table name. */
public final class TableChoice {
  private static final Pattern WILDCARD = Pattern.compile("[*%?]");

  private TableChoice() {}

  /** Each table once, in the order asked for. A table's own name wins over a pattern. */
  public static List<Table> of(Database database, List<String> typed) {
    TableCatalog catalog = new TableCatalog(database);
    Map<TableName, Table> tables = new LinkedHashMap<>();
    for (String name : typed) {
      List<Table> found =
          catalog.find(null, name).map(List::of).orElseGet(() -> matching(database, name));
      if (found.isEmpty()) {
        throw new CliException(
            "--from: "
                + (WILDCARD.matcher(name).find() ? "No table matches '" : "There is no table '")
                + name
                + "'. Check the name, its schema, and that the user has privileges on it.");
      }
      found.forEach(table -> tables.putIfAbsent(table.name(), table));
    }
    return tables.values().stream()
        .map(table -> withoutChosenDescendants(table, tables.keySet()))
        .toList();
  }

  /**
   * A table gives the rows of those that inherit from it too, unless they are copied themselves.
   */
  private static Table withoutChosenDescendants(Table table, Set<TableName> chosen) {
    List<TableName> others =
        table.descendants().stream().filter(name -> !chosen.contains(name)).toList();
    if (table.isOnly() || others.size() == table.descendants().size()) {
      return table;
    }
    if (!others.isEmpty()) {
      throw new CliException(
          "Some tables that inherit from '%s' are chosen, but not %s, whose rows would be left out. Choose those too, or put --table 'ONLY %s' first. Nothing was changed."
              .formatted(table.name(), others, table.name()));
    }
    return table.only();
  }

  private static List<Table> matching(Database database, String typed) {
    int dot = typed.lastIndexOf('.');
    String glob = typed.substring(dot + 1);
    if (!WILDCARD.matcher(glob).find()) {
      return List.of();
    }
    Pattern pattern =
        Pattern.compile(
            glob.codePoints()
                .mapToObj(Character::toString)
                .map(TableChoice::regexOf)
                .collect(Collectors.joining()),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    TableCatalog catalog = new TableCatalog(database);
    return catalog.list(dot < 0 ? null : typed.substring(0, dot)).stream()
        .filter(name -> pattern.matcher(name.table()).matches())
        .map(name -> catalog.load(null, typed(name)))
        .toList();
  }

  private static String regexOf(String character) {
    return switch (character) {
      case "*", "%" -> ".*";
      case "?" -> ".";
      default -> Pattern.quote(character);
    };
  }

  /** The text that means exactly these rows to a stage. */
  static String typed(Table table) {
    return (table.isOnly() ? "ONLY " : "") + typed(table.name());
  }

  /** The text that means exactly this name to a stage. */
  public static String typed(TableName name) {
    return name.parts().stream()
        .map(part -> '"' + part.replace("\"", "\"\"") + '"')
        .collect(Collectors.joining("."));
  }
}
