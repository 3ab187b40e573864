package dev.isochron.database.read;

import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.fault.Shown;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.table.Column;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** A checked read, with all that its tasks need. */
public final class ReadPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  final QueryTemplate query;
  final ResultLayout layout;

  /** All of the table's columns, of which the layout may select fewer, or the query's. */
  final List<Column> sourceColumns;

  @Nullable final SplitKey splitKey;
  @Nullable final Increment increment;
  final ReadSpec.Consistency consistency;
  @Nullable final Integer fetchSize;
  final ValueRules rules;
  final boolean allowsHiddenData;
  final boolean keepsMark;
  final Duration longestWait;

  /** The same increment, at the mark that a run did not live to save. */
  @Nullable final Increment unfinished;

  ReadPlan(
      QueryTemplate query,
      ResultLayout layout,
      List<Column> sourceColumns,
      @Nullable SplitKey splitKey,
      @Nullable Increment increment,
      ReadSpec spec) {
    this.query = query;
    this.layout = layout;
    this.sourceColumns = new ArrayList<>(sourceColumns);
    this.splitKey = splitKey;
    this.increment = increment;
    this.consistency = spec.consistency;
    this.fetchSize = spec.fetchSize;
    this.rules = spec.rules;
    this.allowsHiddenData = spec.allowsHiddenData;
    this.keepsMark = spec.keepsMark;
    this.longestWait = spec.longestWait;
    this.unfinished = null;
  }

  private ReadPlan(ReadPlan other, @Nullable Increment increment, @Nullable Increment unfinished) {
    this.query = other.query;
    this.layout = other.layout;
    this.sourceColumns = other.sourceColumns;
    this.splitKey = other.splitKey;
    this.increment = increment;
    this.consistency = other.consistency;
    this.fetchSize = other.fetchSize;
    this.rules = other.rules;
    this.allowsHiddenData = other.allowsHiddenData;
    this.keepsMark = other.keepsMark;
    this.longestWait = other.longestWait;
    this.unfinished = unfinished;
  }

  public Schema schema() {
    return layout.schema;
  }

  /** The schema of the rows that go to the error output: the same names, all nullable strings. */
  public static Schema errorSchema(Schema schema) {
    Schema text = Schema.nullableOf(Schema.of(Schema.Type.STRING));
    return Schema.recordOf(
        "invalidRow",
        schema.getFields().stream()
            .map(field -> Schema.Field.of(field.getName(), text))
            .collect(Collectors.toList()));
  }

  public Optional<Increment> increment() {
    return Optional.ofNullable(increment);
  }

  /** The same incremental read, going on from where an earlier run ended. */
  public ReadPlan after(Mark mark, TypeTable types) {
    return new ReadPlan(this, at(mark, types), unfinished);
  }

  /** The same, where a run read every row up to this mark and may have delivered them. */
  public ReadPlan afterUnfinished(Mark mark, TypeTable types) {
    return new ReadPlan(this, increment, at(mark, types));
  }

  private Increment at(Mark mark, TypeTable types) {
    Increment earlier = Objects.requireNonNull(increment);
    try {
      return earlier.after(mark, false, rules, types);
    } catch (UnfitValueException e) {
      throw new FaultException(
          Fault.of(
              "The saved mark "
                  + Shown.value(mark.value().orElse(null))
                  + " "
                  + e.reason()
                  + ": the type of column '"
                  + earlier.column()
                  + "' has changed.",
              "Set incrementalAfter for one run.",
              PropertyNames.INCREMENTAL_AFTER));
    }
  }
}
