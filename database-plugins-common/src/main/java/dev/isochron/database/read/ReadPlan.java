package dev.isochron.database.read;

import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.incremental.IncrementalRead;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.read.query.QueryTemplate;
import dev.isochron.database.read.split.SplitKey;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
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
  @Nullable final IncrementalRead increment;
  final ReadSpec.Consistency consistency;
  @Nullable final Integer fetchSize;
  final ValueRules rules;
  final boolean allowsHiddenData;
  final boolean keepsWatermark;
  final Duration longestWait;

  /** The same increment, at the mark that a run did not live to save. */
  @Nullable final IncrementalRead unfinished;

  ReadPlan(
      QueryTemplate query,
      ResultLayout layout,
      List<Column> sourceColumns,
      @Nullable SplitKey splitKey,
      @Nullable IncrementalRead increment,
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
    this.keepsWatermark = spec.keepsWatermark;
    this.longestWait = spec.longestWait;
    this.unfinished = null;
  }

  private ReadPlan(
      ReadPlan other, @Nullable IncrementalRead increment, @Nullable IncrementalRead unfinished) {
    this.query = other.query;
    this.layout = other.layout;
    this.sourceColumns = other.sourceColumns;
    this.splitKey = other.splitKey;
    this.increment = increment;
    this.consistency = other.consistency;
    this.fetchSize = other.fetchSize;
    this.rules = other.rules;
    this.allowsHiddenData = other.allowsHiddenData;
    this.keepsWatermark = other.keepsWatermark;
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

  public Optional<IncrementalRead> increment() {
    return Optional.ofNullable(increment);
  }

  /** The same incremental read, going on from where an earlier run ended. */
  public ReadPlan after(Watermark watermark, TypeTable types) {
    return new ReadPlan(this, at(watermark, types), unfinished);
  }

  /** The same, where a run read every row up to this mark and may have delivered them. */
  public ReadPlan afterUnfinished(Watermark watermark, TypeTable types) {
    return new ReadPlan(this, increment, at(watermark, types));
  }

  private IncrementalRead at(Watermark watermark, TypeTable types) {
    IncrementalRead earlier = Objects.requireNonNull(increment);
    try {
      return earlier.after(watermark, false, rules, types);
    } catch (UnfitValueException e) {
      throw new FaultException(
          Fault.of(
              "The saved mark "
                  + MessageText.value(watermark.value().orElse(null))
                  + " "
                  + e.reason()
                  + ": the type of column '"
                  + earlier.column().name()
                  + "' has changed.",
              "Set incrementalAfter for one run.",
              PropertyNames.INCREMENTAL_AFTER));
    }
  }

  public ResultLayout layout() {
    return layout;
  }

  public List<Column> sourceColumns() {
    return sourceColumns;
  }

  public ValueRules rules() {
    return rules;
  }

  public boolean keepsWatermark() {
    return keepsWatermark;
  }

  public Duration longestWait() {
    return longestWait;
  }

  @Nullable
  public IncrementalRead unfinished() {
    return unfinished;
  }
}
