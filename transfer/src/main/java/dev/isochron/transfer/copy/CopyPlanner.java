package dev.isochron.transfer.copy;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.compare.OpenTable;
import dev.isochron.values.Field;
import java.util.List;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Plans copies between two open databases: whole ones to run in this process, or one table for a
 * pipeline.
 */
public final class CopyPlanner {
  private final Database from;
  private final Database to;
  private final CopyOptions options;

  public CopyPlanner(Database from, Database to, CopyOptions options) {
    this.from = from;
    this.to = to;
    this.options = options;
  }

  /** Plans and checks a copy. With no name, the target has the source's, in the default schema. */
  public TableCopy plan(Table source, @Nullable String name) {
    return plan(source, name, ReadPlan::fields);
  }

  /**
   * The same, for rows that are converted on their way.
   *
   * @param input gives the fields that reach the target, or none to leave their check to the load
   */
  public TableCopy plan(
      Table source, @Nullable String name, Function<ReadPlan, List<Field>> input) {
    TableCatalog catalog = new TableCatalog(to);
    String wanted = name == null ? defaultName(source, catalog) : name;
    Table existing =
        catalog
            .find(null, wanted)
            .map(table -> source.isOnly() ? table.only() : table)
            .orElse(null);
    TableBuilder builder = builder(source, wanted);
    TableCopy copy =
        new TableCopy(
            source,
            existing != null && existing.isOnly() ? TableChoice.typed(existing) : wanted,
            options,
            existing != null
                ? emptyList()
                : builder.sql().stream().map(to.ddl()::ifMissing).collect(toList()),
            String.join(
                "/",
                from.catalog(),
                source.name().toString(),
                to.catalog(),
                builder.name().toString()));
    List<Field> fields = input.apply(copy.readSpec().numSplits(1).plan(from));
    checkTarget(from, to, copy, existing);
    if (existing != null) {
      (fields.isEmpty() ? copy.loadSpec() : copy.loadSpec().input(fields)).check(to);
    }
    return copy;
  }

  /** Plans a copy that {@link DatabaseCopier} can run. */
  public static CopyPlan plan(
      Database from, Database to, List<TableRequest> requests, JobOptions job) {
    return new JobPlanner(from, to, job).plan(requests);
  }

  /** The name of each table's target, as a copy would find or create it. */
  public static List<String> targets(Database from, Database to, List<TableRequest> requests) {
    TargetNames names = new TargetNames(from, to, requests);
    return requests.stream().map(names::typedFor).collect(toList());
  }

  static void checkTarget(Database from, Database to, TableCopy copy, @Nullable Table existing) {
    if (copy.options.upserts
        && copy.key().isEmpty()
        && (existing == null || existing.key().isEmpty())) {
      throw new FaultException(
          "It has no primary key to upsert by.",
          "Name the columns that find a row with {relationTableKey}.");
    }
    if (existing != null
        && new OpenTable(from, copy.source).isSameAs(new OpenTable(to, existing))) {
      throw new FaultException(
          "That would copy it onto itself.", "Name another database or another target table.");
    }
  }

  /** A copy into a file set, whose sink checks the rest. */
  public static TableCopy toDataset(Database from, Table source, String name, CopyOptions options) {
    String identity = String.join("/", from.catalog(), source.name().toString(), name);
    TableCopy copy = new TableCopy(source, name, options, emptyList(), identity);
    copy.readSpec().numSplits(1).plan(from);
    return copy;
  }

  private String defaultName(Table source, TableCatalog catalog) {
    String exact = TableChoice.typed(TableName.of(source.name().table()));
    return catalog.find(null, exact).isPresent()
        ? exact
        : TableChoice.typed(TableName.of(to.identifiers().adopted(source.name().table())));
  }

  private TableBuilder builder(Table source, String target) {
    TableBuilder builder =
        new TableCatalog(to)
            .create(null, target)
            .like(from, source)
            .partitionBy(options.partitioning);
    return options.key.isEmpty() ? builder : builder.primaryKey(options.key);
  }
}
