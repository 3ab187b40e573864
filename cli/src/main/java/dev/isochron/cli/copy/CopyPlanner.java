package dev.isochron.cli.copy;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.verify.OnHiddenData;
import dev.isochron.cli.verify.OpenTable;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableExistsException;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Plans copies between two open databases, and creates their targets. */
public final class CopyPlanner {
  private final Database from;
  private final Database to;
  private final CopyOptions options;

  public CopyPlanner(Database from, Database to, CopyOptions options) {
    this.from = from;
    this.to = to;
    this.options = options;
  }

  /**
   * With no name given, the target has the source's, in the schema that its connection starts in.
   */
  public TableCopy plan(Table source, @Nullable String name) {
    TableCatalog catalog = new TableCatalog(to);
    String target = name == null ? defaultName(source, catalog) : name;
    Schema schema = CopySchema.of(from, source, from.isSameMakeAs(to), List.of());
    checkRead(from, source, options);
    Optional<Table> existing =
        catalog.find(null, target).map(table -> source.isOnly() ? table.only() : table);
    List<String> key = options.key().isEmpty() ? source.key() : options.key();
    if (options.upserts()
        && key.isEmpty()
        && existing.map(Table::key).orElse(List.of()).isEmpty()) {
      throw new CliException(
          "It has no primary key to upsert by. Name the columns that find a row with --key.");
    }
    existing.ifPresent(table -> check(source, table, schema, key));
    TableBuilder builder = builder(source, target);
    List<String> creation =
        existing.isPresent() ? List.of() : builder.sql().stream().map(to.ddl()::ifMissing).toList();
    String identity =
        String.join(
            "/", from.catalog(), source.name().toString(), to.catalog(), builder.name().toString());
    return new TableCopy(
        source,
        existing.filter(Table::isOnly).map(TableChoice::typed).orElse(target),
        schema,
        key,
        creation,
        identity);
  }

  /** A copy into a file set, whose sink checks the rest. */
  public static TableCopy toDataset(Database from, Table source, String name, CopyOptions options) {
    checkRead(from, source, options);
    Schema schema =
        CopySchema.of(
            from,
            source,
            false,
            options.partitioning().stream().map(PartitionExpression::field).toList());
    return new TableCopy(
        source,
        name,
        schema,
        List.of(),
        List.of(),
        String.join("/", from.catalog(), source.name().toString(), name));
  }

  private String defaultName(Table source, TableCatalog catalog) {
    String exact = TableChoice.typed(TableName.of(source.name().table()));
    return catalog.find(null, exact).isPresent()
        ? exact
        : TableChoice.typed(TableName.of(to.identifiers().adopted(source.name().table())));
  }

  /** With those of the source's settings that decide whether it can run. */
  private static void checkRead(Database from, Table source, CopyOptions options) {
    ReadSpec read = ReadSpec.table(null, TableChoice.typed(source)).numSplits(1);
    if (options.settings().onHiddenData() == OnHiddenData.READ) {
      read.allowingHiddenData();
    }
    if (options.incrementalColumn() != null) {
      read.incrementalColumn(options.incrementalColumn());
      StageProperties settings = options.settings().properties(StageSettings.SOURCE);
      settings.text(PropertyNames.INCREMENTAL_LOOKBACK).ifPresent(read::incrementalLookback);
      settings.text(PropertyNames.INCREMENTAL_AFTER).ifPresent(read::incrementalAfter);
    }
    read.plan(from);
  }

  private void check(Table source, Table target, Schema schema, List<String> key) {
    if (new OpenTable(from, source).isSameAs(new OpenTable(to, target))) {
      throw new CliException(
          "That would copy it onto itself. Name another target with --to or --to-table.");
    }
    LoadSpec load =
        LoadSpec.into(null, TableChoice.typed(target))
            .key(key)
            .operation(options.upserts() ? Operation.UPSERT : Operation.INSERT);
    StageProperties settings = options.settings().properties(StageSettings.TARGET);
    settings.choice(PropertyNames.LOAD_MODE, LoadSpec.Mode.class).ifPresent(load::mode);
    settings.text(PropertyNames.STAGING_SCHEMA).ifPresent(load::stagingSchema);
    if (settings.flag(PropertyNames.EVOLVE_SCHEMA).orElse(false)) {
      load.evolving();
    }
    if (!settings.flag(PropertyNames.ADVANCE_SEQUENCES).orElse(true)) {
      load.leavingSequences();
    }
    List<String> written = settings.list(PropertyNames.COLUMNS);
    // Which fields the sink takes is then its own to check.
    if (written.isEmpty()) {
      load.input(SchemaTypes.fieldsOf(schema));
    }
    (options.replaces() ? load.replacing() : load).check(to);
  }

  /** Says whether it created the target. */
  public boolean createIfMissing(TableCopy copy) {
    if (copy.creation().isEmpty()) {
      return false;
    }
    try {
      builder(copy.source(), copy.target()).commit();
      return true;
    } catch (TableExistsException e) {
      return false;
    }
  }

  private TableBuilder builder(Table source, String target) {
    TableBuilder builder =
        new TableCatalog(to)
            .create(null, target)
            .like(from, source)
            .partitionBy(options.partitioning());
    return options.key().isEmpty() ? builder : builder.primaryKey(options.key());
  }

  /** One that may hide rows from the account is not. */
  public boolean isTargetEmpty(TableCopy copy) {
    Table target = to.table(null, copy.target());
    if (new OpenTable(to, target).hiddenData(List.of(), OnHiddenData.READ).isPresent()) {
      return false;
    }
    String sql = "SELECT 1 FROM " + to.rowsOf(target);
    try (PreparedStatement query = to.connection().prepareStatement(sql)) {
      query.setMaxRows(1);
      try (ResultSet rows = query.executeQuery()) {
        return !rows.next();
      }
    } catch (SQLException e) {
      throw to.failure("Could not look into table " + copy.target(), e, "Let the user read it.");
    }
  }
}
