package dev.isochron.database.changes;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.ChangeRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.read.MultiTableSnapshot;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.values.Sha256;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** What any reader of changes asks of its source. */
public final class ChangeSource {
  private ChangeSource() {}

  /** Fails with everything that stands in the way. */
  public static ChangeRules require(Database source, List<Table> tables) {
    ChangeRules rules = rulesOf(source.dialect(), "Read new rows by {incrementalColumn}.");
    List<Fault> faults = new ArrayList<>();
    List<Table> keyed = new ArrayList<>();
    for (Table table : tables) {
      if (table.key().isEmpty()) {
        faults.add(
            Fault.of(
                "Table '"
                    + table.name()
                    + "' has no primary key, so nothing tells which of its rows a change is about.",
                "Give it one, or leave it out."));
      } else {
        keyed.add(table);
        table.key().forEach(name -> checkKey(source, table, table.column(name), faults));
      }
    }
    try {
      faults.addAll(keyed.isEmpty() ? Collections.emptyList() : rules.obstacles(source, keyed));
    } catch (SQLException e) {
      throw source.failure(
          "Could not tell whether changes can be read",
          e,
          "Check that the user may read the catalog.");
    }
    FaultException.throwIfAny(faults);
    return rules;
  }

  private static void checkKey(Database source, Table table, Column column, List<Fault> faults) {
    if (!source.dialect().types().map(column).filter(ColumnMapping::comparesExactly).isPresent()) {
      faults.add(
          Fault.of(
              "Table '"
                  + table.name()
                  + "' has column '"
                  + column.name()
                  + "' of type "
                  + column.declaration()
                  + " in its key, and a row cannot be found by such a value exactly.",
              "Give the table another primary key, or leave it out."));
    }
  }

  /** Text to store with a position. Once it differs, any of the table's rows may have changed. */
  public static String versionOf(ChangeLog log, Database source, Table table) {
    StringJoiner definition = new StringJoiner("\n");
    table.columns().forEach(column -> definition.add(column.name() + " " + column.declaration()));
    try {
      return Sha256.of(definition + "\n" + table.key() + "\n" + log.versionOf(source, table));
    } catch (SQLException e) {
      throw source.failure(
          "Could not look up table '" + table.name() + "'",
          e,
          "Check that the user may read the catalog.");
    }
  }

  /** See {@link ChangeLog#positionIn}. */
  public static Optional<String> positionOf(MultiTableSnapshot snapshot, ChangeLog log) {
    Database reader = snapshot.firstPinned().orElse(null);
    if (reader == null) {
      return Optional.empty();
    }
    try {
      return log.positionIn(reader);
    } catch (SQLException e) {
      throw reader.failure("Could not find the snapshot's place in the log", e, "Run it again.");
    }
  }

  /** For the reader of this name. */
  public static ChangeLog open(DatabasePool source, String name) {
    return rulesOf(source.dialect(), "Connect to the database whose changes were read before.")
        .open(source, name);
  }

  private static ChangeRules rulesOf(Dialect dialect, String remedy) {
    return dialect
        .changes()
        .orElseThrow(
            () ->
                new FaultException(
                    "Isochron cannot read the log of this kind of database.", remedy));
  }
}
