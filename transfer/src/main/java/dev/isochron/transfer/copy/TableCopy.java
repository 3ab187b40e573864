package dev.isochron.transfer.copy;

import static java.util.stream.Collectors.toList;

import dev.isochron.database.read.FieldSelection;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.sql.Identifiers;
import dev.isochron.database.table.Table;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.transfer.compare.OnHiddenData;
import dev.isochron.values.Names;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Collectors;

/** The copy of one table, as far as it can be planned without changing anything. */
public final class TableCopy {
  private static final int LONGEST_STEM = 40;

  public final Table source;

  /** The table's name as a {@link LoadSpec} takes it, or a dataset's. */
  public final String target;

  public final CopyOptions options;

  /**
   * For a pipeline: the statements that create the target, with IF NOT EXISTS where possible. Empty
   * if it exists.
   */
  public final List<String> creation;

  /** Tells this copy from all others, and holds no secret. */
  public final String identity;

  /**
   * From each source column that is copied to its name in the target, in order. Empty for a view
   * whose columns the catalog lacks.
   */
  public final Map<String, String> columns;

  long estimatedRows;
  boolean isNew;

  TableCopy(
      Table source, String target, CopyOptions options, List<String> creation, String identity) {
    this.source = source;
    this.target = target;
    this.options = options;
    this.creation = creation;
    this.identity = options.where == null ? identity : identity + "/" + options.where;
    this.columns = chosenColumns();
  }

  private Map<String, String> chosenColumns() {
    Map<String, String> renames = new HashMap<>();
    options.renames.forEach((from, to) -> renames.put(column(from), to));
    Map<String, String> chosen = new LinkedHashMap<>();
    List<String> wanted = options.columns.stream().map(this::column).collect(toList());
    source.columnNames().stream()
        .filter(name -> wanted.isEmpty() || wanted.contains(name))
        .forEach(
            name -> chosen.put(name, renames.getOrDefault(name, options.columnNaming.apply(name))));
    options.excluded.forEach(name -> chosen.remove(column(name)));
    if (chosen.isEmpty() && !source.columns().isEmpty()) {
      throw new FaultException("No column is left to copy.", "Leave out fewer.");
    }
    return chosen;
  }

  /**
   * A new table's columns get the target's usual case, but for names that differ from another only
   * in case.
   */
  void adoptNames(Identifiers target) {
    Map<String, Long> alike =
        columns.values().stream()
            .collect(
                Collectors.groupingBy(
                    name -> name.toLowerCase(Locale.ROOT), Collectors.counting()));
    columns.replaceAll(
        (from, to) ->
            alike.getOrDefault(to.toLowerCase(Locale.ROOT), 0L) > 1 ? to : target.adopted(to));
  }

  private String column(String typed) {
    List<String> names = source.columnNames();
    return names.get(
        Names.find(typed, names)
            .orElseThrow(
                () ->
                    new FaultException(
                        MessageText.name(typed) + " matches no single column of " + names + ".",
                        "Name one of those.")));
  }

  /** Whether the copy creates the target. */
  public boolean isNew() {
    return isNew || !creation.isEmpty();
  }

  /**
   * The columns that find a row, by their names in the source. The source's own key counts only if
   * all of it is copied.
   */
  public List<String> key() {
    if (!options.key.isEmpty()) {
      return options.key;
    }
    return columns.keySet().containsAll(source.key()) ? source.key() : Collections.emptyList();
  }

  /** The same, by their names in the target. */
  List<String> targetKey() {
    List<String> names = source.columnNames();
    return key().stream()
        .map(
            typed -> {
              OptionalInt index = Names.find(typed, names);
              return index.isPresent()
                  ? columns.getOrDefault(names.get(index.getAsInt()), typed)
                  : typed;
            })
        .collect(toList());
  }

  /**
   * The name of the pipeline that makes this copy between these servers. Watermarks are kept by it.
   */
  public String pipelineName(String servers) {
    String stem = source.name().table().replaceAll("[^A-Za-z0-9_]", "_");
    UUID hash = UUID.nameUUIDFromBytes((servers + "/" + identity).getBytes(StandardCharsets.UTF_8));
    return "copy_"
        + stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
        + "_"
        + hash.toString().replace("-", "").substring(0, 12);
  }

  /** A new spec that reads the source. */
  public ReadSpec readSpec() {
    return readSpec(Collections.emptyList());
  }

  /** The same, without the fields for these columns of the target. */
  ReadSpec readSpec(Collection<String> leftOut) {
    ReadSpec read = ReadSpec.of(source).rules(options.readRules);
    if (!columns.isEmpty()) {
      List<String> fields = new ArrayList<>(columns.values());
      List<String> all = new ArrayList<>(fields);
      leftOut.forEach(
          name -> Names.find(name, all).ifPresent(index -> fields.remove(all.get(index))));
      // A column that is read only to name a row must not take the name of a renamed one.
      read.fieldNaming(label -> columns.getOrDefault(label, "\0" + label))
          .fields(new FieldSelection(fields));
    }
    Optional.ofNullable(options.where).ifPresent(read::where);
    Optional.ofNullable(options.fetchSize).ifPresent(read::fetchSize);
    if (options.incrementalColumn != null) {
      read.incrementalColumn(options.incrementalColumn);
      Optional.ofNullable(options.incrementalLookback).ifPresent(read::incrementalLookback);
      Optional.ofNullable(options.incrementalAfter).ifPresent(read::incrementalAfter);
    }
    return options.onHiddenData == OnHiddenData.READ ? read.allowingHiddenData() : read;
  }

  /** A new spec that loads the target. */
  public LoadSpec loadSpec() {
    Integer batchSize = options.batchSize;
    LoadSpec load =
        LoadSpec.into(null, target)
            .key(targetKey())
            .operation(options.upserts ? Operation.UPSERT : Operation.INSERT)
            .mode(options.loadMode)
            .partitionBy(options.partitioning)
            .maxRejects(options.maxRejects)
            .with(
                plan ->
                    (batchSize == null ? plan : plan.batchSize(batchSize))
                        .rules(options.loadRules)
                        .bulkLoad(options.bulkLoad));
    Optional.ofNullable(options.stagingSchema).ifPresent(load::stagingSchema);
    Optional.ofNullable(options.rejectTable).ifPresent(load::rejectTable);
    if (options.evolvesSchema) {
      load.evolving();
    }
    if (!options.advancesSequences) {
      load.leavingSequences();
    }
    return options.replaces ? load.replacing() : load;
  }
}
