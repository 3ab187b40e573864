package dev.isochron.transfer.copy;

import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.values.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The versions of a round's source tables, as they were before its snapshot. */
final class TableVersions {
  private final DatabasePool from;
  private final ChangeLog log;

  /** By the target's name, as a {@link CopyPosition} keeps them. */
  final Map<String, CopyPosition.Followed> followed;

  TableVersions(DatabasePool from, ChangeLog log, List<PlannedTable> tables) {
    this.from = from;
    this.log = log;
    followed = lookUp(tables);
  }

  private Map<String, CopyPosition.Followed> lookUp(List<PlannedTable> tables) {
    Map<String, CopyPosition.Followed> found = new HashMap<>();
    try (Database source = from.open()) {
      for (PlannedTable table : tables) {
        TableCopy copy = table.copy;
        // A target adopts the names in its own case, once it is created.
        String version =
            Sha256.of(
                ChangeSource.versionOf(log, source, copy.source)
                    + copy.columns.keySet()
                    + copy.columns.values().toString().toLowerCase(Locale.ROOT)
                    + copy.options.where
                    + copy.options.readRules
                    + copy.options.loadRules);
        found.put(
            table.qualifiedTarget,
            new CopyPosition.Followed(CopyPosition.sourceOf(table), version));
      }
    }
    return found;
  }

  /** Why every row of the table must be copied. An empty reason needs no note. */
  Optional<String> reasonToCopyWholly(PlannedTable table, CopyPosition last) {
    Optional<String> version = last.versionOf(table);
    if (table.copy.options.replaces) {
      return Optional.of("");
    }
    if (!version.isPresent() || table.isNew()) {
      return Optional.of(version.isPresent() ? "its target was missing" : "it is new to this copy");
    }
    return version.get().equals(Objects.requireNonNull(followed.get(table.qualifiedTarget)).version)
        ? Optional.empty()
        : Optional.of("it was altered or rewritten, or the copy has other settings for it");
  }

  /**
   * For tables that the snapshot has not locked. One that is rewritten before it has changes that
   * the log lacks, and one that is rewritten after it looks empty.
   */
  void requireSame(List<PlannedTable> tables) {
    Map<String, CopyPosition.Followed> now = lookUp(tables);
    for (PlannedTable table : tables) {
      if (!Objects.equals(now.get(table.qualifiedTarget), followed.get(table.qualifiedTarget))) {
        throw new FaultException(
            Fault.of(
                    "Table '"
                        + table.copy.source.name()
                        + "' was altered or rewritten during the round. No table was changed.",
                    "Run it again.")
                .in(Category.NETWORK));
      }
    }
  }
}
