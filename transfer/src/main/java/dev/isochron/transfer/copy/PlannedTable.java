package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.definition.TableMapping;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.proof.ReadProof;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.SplitEnumerator;
import dev.isochron.database.read.incremental.IncrementalRead;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.values.Sha256;
import dev.isochron.values.ValueListener;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** A table of a {@link CopyPlan}, with its checked read and its target's exact name. */
public final class PlannedTable {
  private static final long ROWS_PER_RANGE = 250_000;

  /** More ranges than streams, so that uneven ones even out. */
  private static final int RANGES_PER_STREAM = 2;

  public final TableCopy copy;
  public final TableName target;

  /** The same before and after it is created, though a catalog may leave its schema out. */
  String qualifiedTarget;

  /** Null if the copy creates it. */
  @Nullable final Table existing;

  /** Null if the rows come from a database. */
  @Nullable ImportRequest imported;

  /** Whether later rounds find its rows by their keys. */
  boolean isFollowed;

  private final boolean isSameKind;
  @Nullable private ReadPlan read;
  private List<String> quickRanges = Collections.emptyList();
  @Nullable private WatermarkFile watermarkFile;
  @Nullable private Watermark nextWatermark;
  private final List<OverlapDigests> overlaps = Collections.synchronizedList(new ArrayList<>());

  PlannedTable(TableCopy copy, TableName target, @Nullable Table existing, boolean isSameKind) {
    this.copy = copy;
    this.target = target;
    qualifiedTarget = target.toString();
    this.existing = existing;
    this.isSameKind = isSameKind;
  }

  public boolean isNew() {
    return existing == null;
  }

  public ReadPlan read() {
    return Objects.requireNonNull(read);
  }

  /** The generated columns are those of a new table, which computes them itself. */
  void planRead(Database from, JobOptions job, Collection<String> generated) {
    CopyOptions options = copy.options;
    // The job has one snapshot for all tables, so each read takes none of its own.
    ReadSpec spec = copy.readSpec(generated).consistency(ReadSpec.Consistency.NEVER);
    Optional.ofNullable(options.splitBy).ifPresent(spec::splitBy);
    Optional.ofNullable(options.boundingQuery).ifPresent(spec::boundingQuery);
    if (job.watermarks == null) {
      spec.withoutWatermark();
    }
    read = spec.numSplits(1).plan(from);
    ReadProof.require(from, read.resultColumns());
    try {
      copy.estimatedRows = from.dialect().reads().estimateRows(from, copy.source);
      int parts =
          options.numSplits != null
              ? options.numSplits
              : (int)
                  Math.min(
                      job.parallel == 1 ? 1 : (long) RANGES_PER_STREAM * job.parallel,
                      copy.estimatedRows / ROWS_PER_RANGE);
      if (parts < 2) {
        return;
      }
      boolean isUsersKey = options.splitBy != null || options.boundingQuery != null;
      // Without a snapshot, an updated row could move from one place in the table's file to
      // another.
      if (!isUsersKey && job.consistentRead) {
        quickRanges = from.dialect().reads().quickRanges(from, copy.source, parts);
      }
      if (quickRanges.isEmpty()
          && (isUsersKey || options.numSplits != null || !copy.source.key().isEmpty())) {
        read = spec.numSplits(parts).plan(from);
      }
    } catch (SQLException e) {
      throw from.failure(
          "Could not size table '" + copy.source.name() + "'",
          e,
          "Check that the user may read it, and the catalog.");
    }
  }

  LoadSpec loadSpec() {
    LoadSpec load = copy.loadSpec().input(imported == null ? read().fields() : imported.fields);
    if (!isFollowed) {
      return load;
    }
    Map<String, Column> key = new HashMap<>();
    for (String name : copy.source.key()) {
      key.put(copy.columns.getOrDefault(name, name), copy.source.column(name));
    }
    return load.with(plan -> plan.keepingVerbatim(key));
  }

  RowFilter filter(
      TypeTable sourceTypes, WritePlan write, TypeTable targetTypes, ValueListener listener) {
    return new RowFilter(read(), sourceTypes, write, targetTypes, isSameKind, listener);
  }

  boolean isDirect() {
    return copy.options.loadMode == LoadSpec.Mode.DIRECT;
  }

  /** With no working name, the target exists. */
  TableMapping mapping(@Nullable TableName workingName) {
    TableMapping mapping =
        new TableMapping(copy.source, target)
            .workingName(workingName)
            .columns(copy.columns)
            .wallClockZone(copy.options.loadRules.wallClockZone())
            .partitioning(copy.options.partitioning);
    return copy.options.key.isEmpty() ? mapping : mapping.key(copy.targetKey());
  }

  /** Goes on from the saved watermark, unless the target has no rows. */
  void resume(JobOptions job, boolean isTargetEmpty, TypeTable types) {
    IncrementalRead increment = read().increment().orElse(null);
    if (increment == null) {
      return;
    }
    if (job.watermarks == null) {
      if (increment.isFirst()) {
        throw new FaultException(
            "No watermark can be kept here.",
            "Give each run its start in {incrementalAfter}.",
            PropertyNames.INCREMENTAL_AFTER);
      }
      return;
    }
    watermarkFile =
        new WatermarkFile(
            copy.pipelineName(job.servers),
            "source",
            Sha256.of(job.servers),
            increment.table(),
            increment.column().name());
    if (increment.isFirst() && !isTargetEmpty) {
      read = job.watermarks.resume(read(), watermarkFile, types);
    }
  }

  /**
   * Fixes what an incremental copy will read, so it comes before the snapshot. This may run slow
   * queries.
   */
  public List<RangeCopy> ranges(DatabasePool from) {
    List<Split> splits;
    try (SplitEnumerator enumerator = new SplitEnumerator(read(), from);
        Database database = from.open()) {
      splits = enumerator.splits(database);
      nextWatermark = enumerator.nextWatermark().orElse(null);
    }
    List<RangeCopy> ranges = new ArrayList<>();
    for (Split split :
        quickRanges.isEmpty()
            ? splits
            : quickRanges.stream().map(splits.get(0)::within).collect(toList())) {
      ranges.add(
          new RangeCopy(
              ranges.size(),
              read(),
              split,
              isSameKind,
              isNew() && copy.options.bulkLoad != BulkLoad.FALSE));
    }
    return ranges;
  }

  void noteOverlap(OverlapDigests digests) {
    overlaps.add(digests);
  }

  void prepareWatermark(WatermarkFolder folder) {
    if (watermarkFile != null && nextWatermark != null) {
      folder.prepare(watermarkFile, nextWatermark.remembering(overlaps));
    }
    overlaps.clear();
  }

  void settleWatermark(WatermarkFolder folder, boolean hasArrived) {
    if (watermarkFile != null && nextWatermark != null) {
      folder.settle(watermarkFile, hasArrived);
    }
  }
}
