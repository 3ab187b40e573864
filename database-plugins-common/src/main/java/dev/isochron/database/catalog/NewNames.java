package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DdlRules;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Names;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** The names that new tables and columns get. */
final class NewNames {
  private NewNames() {}

  /** Fails for a name that the database would change or misread. */
  static void check(DdlRules rules, String name, String property) {
    Optional<String> objection = rules.objectionTo(name);
    if (name.trim().isEmpty()) {
      objection = Optional.of("is empty");
    } else if (name.indexOf('\0') >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(name)) {
      objection = Optional.of("holds a character that no name can");
    }
    if (objection.isPresent()) {
      throw new FaultException(
          "The name " + MessageText.value(name) + " " + objection.get() + ".",
          "Choose another name.",
          property);
    }
  }

  /** Names that differ from another only in case stay as they are. */
  static String forColumn(Database database, String name, List<String> all) {
    check(database.ddl(), name, PropertyNames.SCHEMA);
    return all.stream().anyMatch(other -> other.equalsIgnoreCase(name) && !other.equals(name))
        ? name
        : database.identifiers().adopted(name);
  }

  /** The column that a user means. */
  static String among(String typed, List<String> columns, String property) {
    return columns.get(
        Names.find(typed, columns)
            .orElseThrow(
                () ->
                    new FaultException(
                        MessageText.value(typed) + " matches no single column of " + columns + ".",
                        "Name one of those.",
                        property)));
  }
}
