package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.changes.ChangeSource;
import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Frees what a source holds for a copy of changes, and forgets its position. The tables stay. */
public final class ChangeRelease {
  private final DatabasePool from;
  private final DatabasePool to;
  private final List<String> notes = new ArrayList<>();

  public ChangeRelease(DatabasePool from, DatabasePool to) {
    this.from = from;
    this.to = to;
  }

  /** For the copy that has these tables. False if there is none. */
  public boolean stop(List<TableRequest> requests, JobOptions job) {
    CopyPosition copy = PositionTable.of(from, to, job, requests).orElse(null);
    if (copy == null) {
      return false;
    }
    try (ChangeLog log = ChangeSource.open(from, copy.name)) {
      if (copy.position != null && !log.isOwn(copy.position)) {
        throw new FaultException(
            "These tables are a copy of another source, which may be keeping its log for them. Nothing was released.",
            "Name that source. If it is gone, delete the rows with the copy_name '"
                + copy.name
                + "' from the target's table "
                + OwnTableRules.POSITIONS
                + ".");
      }
      if (copy.position != null && !log.isHeld().orElse(true)) {
        notes.add(
            "This source had no slot named "
                + copy.name
                + ". If the copy came from another server, drop the slot and the publication there.");
      }
      release(copy, log);
    }
    return true;
  }

  /**
   * For each copy that the source keeps its log for, though it has none of its tables any more.
   * False if there is none.
   */
  public boolean stopAbandoned() {
    boolean isAny = false;
    for (CopyPosition copy : PositionTable.with(to, PositionTable::all)) {
      List<String> sources =
          copy.tables.values().stream().map(table -> table.source).sorted().collect(toList());
      try (ChangeLog log = ChangeSource.open(from, copy.name)) {
        if (log.isHeld().orElse(false) && !hasAny(sources)) {
          release(copy, log);
          notes.add("The source no longer has the tables " + sources + ".");
          isAny = true;
        }
      }
    }
    return isAny;
  }

  private boolean hasAny(List<String> names) {
    try (Database source = from.open()) {
      TableCatalog catalog = new TableCatalog(source);
      return names.stream()
          .map(name -> TableChoice.typed(new TableName(Arrays.asList(name.split("\\.", 2)))))
          .anyMatch(typed -> catalog.find(null, typed).isPresent());
    }
  }

  /** The source goes first, so that a failure leaves the name by which to try again. */
  private void release(CopyPosition copy, ChangeLog log) {
    log.release();
    PositionTable.with(
        to,
        positions -> {
          positions.remove(copy);
          return true;
        });
  }

  /** What the user should hear of. */
  public List<String> notes() {
    return notes;
  }
}
