package dev.isochron.database.write.group;

import dev.isochron.database.definition.NewTable;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** One load of a group. Only the planners change it. */
final class Member implements Serializable {
  final LoadSpec spec;
  final TableName name;
  final StagingArea area;

  /** Null for an existing table. */
  @Nullable private final NewTable newTable;

  /** Null for a new table, which is planned once it exists. */
  @Nullable private final WritePlan checked;

  /** The foreign keys of existing tables that refer to it. */
  final List<Reference> incoming = new ArrayList<>();

  /** For a replace that keeps the rows whose keys stay: that key. Otherwise empty. */
  final List<String> keptBy = new ArrayList<>();

  /** Whether it is published with the server's checks of foreign keys off. */
  boolean isUnchecked;

  Member(LoadSpec spec, StagingArea area, NewTable newTable) {
    this.spec = spec;
    this.area = area;
    this.newTable = newTable;
    name = newTable.name();
    checked = null;
  }

  Member(LoadSpec spec, StagingArea area, WritePlan checked) {
    this.spec = spec;
    this.area = area;
    this.checked = checked;
    name = checked.tableName();
    newTable = null;
  }

  boolean isNew() {
    return newTable != null;
  }

  NewTable newTable() {
    return Objects.requireNonNull(newTable);
  }

  WritePlan checked() {
    return Objects.requireNonNull(checked);
  }

  boolean replaces() {
    return checked != null && checked.replaces();
  }

  /** Whether its old rows are all deleted before the new ones come. */
  boolean isEmptied() {
    return replaces() && keptBy.isEmpty() && !isPartial();
  }

  /** Whether it replaces only the rows of the keys that it stages. */
  boolean isPartial() {
    return replaces() && checked().takesDeletions();
  }

  /** If so, a row that refers to it can lose its parent only to a staged deletion. */
  boolean isReplacedByReferredKeys(Reference reference) {
    return isPartial() && checked().key().containsAll(reference.key.referencedColumns());
  }

  /** Its name until the group is published. */
  TableName currentName() {
    return isNew() ? newTable().workingName() : name;
  }
}
