package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.transaction.FaultCollector;
import dev.isochron.values.ValueRules;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** What a user asked a source to read. Unset options have their defaults. */
public final class ReadSpec {

  /** Whether all splits must read the same snapshot. */
  public enum Consistency {
    WHERE_POSSIBLE,
    /** Reads in one split where splits cannot share a snapshot. */
    ALWAYS,
    NEVER
  }

  @Nullable String importQuery;
  @Nullable String tableName;
  @Nullable String dbSchemaName;
  @Nullable String boundingQuery;
  @Nullable String splitBy;
  @Nullable FieldSelection fields;
  @Nullable Table table;
  @Nullable String where;
  @Nullable String incrementalColumn;
  @Nullable String incrementalAfter;
  @Nullable String incrementalLookback;

  /** Null to choose it from the number of rows. */
  @Nullable Integer numSplits;

  Consistency consistency = Consistency.WHERE_POSSIBLE;
  @Nullable Integer fetchSize;
  ValueRules rules = ValueRules.DEFAULT;
  UnaryOperator<String> fieldNaming = UnaryOperator.identity();

  boolean isStrict;
  boolean allowsHiddenData;
  boolean keepsWatermark = true;
  Duration longestWait = Duration.ofMinutes(1);

  private ReadSpec() {}

  public static ReadSpec query(String sql) {
    ReadSpec spec = new ReadSpec();
    spec.importQuery = sql;
    return spec;
  }

  public static ReadSpec table(@Nullable String schemaName, String name) {
    ReadSpec spec = new ReadSpec();
    spec.dbSchemaName = schemaName;
    spec.tableName = name;
    return spec;
  }

  /** For a table that has been looked up. */
  public static ReadSpec of(Table table) {
    ReadSpec spec = new ReadSpec();
    spec.table = table;
    return spec;
  }

  /** Reads only those of a table's rows that meet this SQL condition. */
  public ReadSpec where(String condition) {
    where = condition;
    return this;
  }

  public ReadSpec boundingQuery(String sql) {
    boundingQuery = sql;
    return this;
  }

  public ReadSpec splitBy(String expression) {
    splitBy = expression;
    return this;
  }

  public ReadSpec numSplits(int count) {
    numSplits = count;

    return this;
  }

  public ReadSpec consistency(Consistency wanted) {
    consistency = wanted;
    return this;
  }

  public ReadSpec incrementalColumn(String name) {
    incrementalColumn = name;
    return this;
  }

  /** A value of the incremental column, which takes the place of any watermark. */
  public ReadSpec incrementalAfter(String value) {
    incrementalAfter = value;
    return this;
  }

  /** A number, or an ISO 8601 duration. */
  public ReadSpec incrementalLookback(String distance) {
    incrementalLookback = distance;
    return this;
  }

  /**
   * For a run that saves no watermark. It must wait for open transactions, since no later run will
   * pick up their rows.
   */
  public ReadSpec withoutWatermark() {
    keepsWatermark = false;
    return this;
  }

  /** How long an incremental read may wait for open transactions. */
  public ReadSpec longestWait(Duration limit) {
    longestWait = limit;
    return this;
  }

  /** Reads what the account sees, where row security or masking hides the rest. */
  public ReadSpec allowingHiddenData() {
    allowsHiddenData = true;
    return this;
  }

  public ReadSpec fetchSize(int rows) {
    fetchSize = rows;
    return this;
  }

  /** Unset, there is a field for every column. */
  public ReadSpec fields(FieldSelection chosen) {
    fields = chosen;
    return this;
  }

  public ReadSpec rules(ValueRules valueRules) {
    rules = valueRules;
    return this;
  }

  /** From a column's label to its field's name. */
  public ReadSpec fieldNaming(UnaryOperator<String> naming) {
    fieldNaming = naming;
    return this;
  }

  /** Checks the request against the database, without running the user's query. */
  public ReadPlan plan(Database database) {
    return new ReadPlanner(database, this).plan();
  }

  /** The same, but also fails on split settings that a run would only warn of and do without. */
  public ReadPlan planStrictly(Database database) {
    isStrict = true;
    SplitKeyPlanner keys = new SplitKeyPlanner(database, this);
    FaultCollector collector = new FaultCollector(database);
    Optional<ReadPlan> plan = collector.attempt(() -> plan(database));
    collector.check(keys::checkBounds);
    collector.throwIfAny();
    return plan.get();
  }

  public ValueRules rules() {
    return rules;
  }

  public UnaryOperator<String> fieldNaming() {
    return fieldNaming;
  }
}
