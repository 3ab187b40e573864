package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the tables that names and patterns stand for. */
public final class TableChoice {
  private static final Pattern WILDCARD = Pattern.compile("[*%?]");

  private TableChoice() {}

  /** Each table once, in the order asked for. A table's own name wins over a pattern. */
  public static List<Table> of(Database database, List<String> typed) {
    TableCatalog catalog = new TableCatalog(database);
    Map<TableName, Table> tables = new LinkedHashMap<>();
    for (String name : typed) {
      List<Table> found =
          catalog
              .find(null, name)
              .map(Collections::singletonList)
              .orElseGet(() -> matching(database, name));
      if (found.isEmpty()) {
        String problem =
            WILDCARD.matcher(name).find() ? "No table matches '" : "There is no table '";
        String remedy = "Check {tableName}, and that the user has privileges on the table.";
        throw new FaultException(problem + name + "'.", remedy, PropertyNames.TABLE_NAME);
      }
      found.forEach(table -> tables.putIfAbsent(table.name(), table));
    }
    return tables.values().stream()
        .map(table -> withoutChosenDescendants(table, tables.keySet()))
        .collect(toList());
  }

  /** A parent's copy includes the rows of its child tables, unless those are copied too. */
  private static Table withoutChosenDescendants(Table table, Set<TableName> chosen) {
    List<TableName> others =
        table.descendants().stream().filter(name -> !chosen.contains(name)).collect(toList());
    if (table.isOnly() || others.size() == table.descendants().size()) {
      return table;
    }
    if (!others.isEmpty()) {
      String problem =
          String.format(
              "Some tables that inherit from '%s' are chosen, but not %s, whose rows would be left out.",
              table.name(), others);
      String remedy = "Choose those too, or put {tableName} 'ONLY " + table.name() + "' first.";
      throw new FaultException(problem, remedy + " Nothing was changed.");
    }
    return table.only();
  }

  private static List<Table> matching(Database database, String typed) {
    int dot = typed.lastIndexOf('.');
    String glob = typed.substring(dot + 1);
    if (!WILDCARD.matcher(glob).find()) {
      return emptyList();
    }
    String regex = glob.codePoints().mapToObj(TableChoice::regexOf).collect(Collectors.joining());
    Pattern pattern = Pattern.compile("(?isu)" + regex);
    TableCatalog catalog = new TableCatalog(database);
    return catalog.list(dot < 0 ? null : typed.substring(0, dot)).stream()
        .filter(name -> pattern.matcher(name.table()).matches())
        .map(name -> catalog.load(null, typed(name)))
        .collect(toList());
  }

  private static String regexOf(int character) {
    if (character == '*' || character == '%') {
      return ".*";
    }
    return character == '?' ? "." : Pattern.quote(new String(Character.toChars(character)));
  }

  /** Names exactly these rows, in the form that a read or a load takes. */
  public static String typed(Table table) {
    return (table.isOnly() ? "ONLY " : "") + typed(table.name());
  }

  /** Quotes each part, so that it means exactly this name. */
  public static String typed(TableName name) {
    return name.parts().stream()
        .map(part -> '"' + part.replace("\"", "\"\"") + '"')
        .collect(Collectors.joining("."));
  }
}
