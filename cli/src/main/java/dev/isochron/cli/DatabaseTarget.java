package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.CopyPipeline;
import dev.isochron.cli.copy.CopySchema;
import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.verify.ComparisonReport;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.transfer.compare.BothSides;
import dev.isochron.transfer.compare.ComparisonSpec;
import dev.isochron.transfer.compare.OpenTable;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.CopyPlanner;
import dev.isochron.transfer.copy.OffsetCheck;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.transfer.copy.TableCopy;
import dev.isochron.values.Field;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** Copies into the tables of a database. */
record DatabaseTarget(
    BothSides<Endpoint> endpoints,
    @Nullable String toTable,
    CopyOptions options,
    StageSettings settings,
    FlagSpelling spelling,
    PrintWriter err)
    implements CopyTarget {
  @Override
  public List<Planned> plan(List<String> tables, boolean standsAlone) throws IOException {
    Map<String, String> fromStage = endpoints.from().stageProperties("from");
    Map<String, String> toStage = endpoints.to().stageProperties("to");
    String servers = endpoints.from().address() + " " + endpoints.to().address();
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      List<Table> sources = endpoints.from().naming(() -> TableChoice.of(from, tables));
      if (toTable != null && sources.size() > 1) {
        throw new CliException(
            "--to-table names one table, and --table gives " + sources.size() + ".");
      }
      CopyPlanner planner = new CopyPlanner(from, to, options);
      Set<String> targets = new HashSet<>();
      return CopyTarget.planEach(
          sources,
          spelling,
          source -> {
            Schema schema = CopySchema.of(from, source, from.isSameMakeAs(to), List.of());
            List<Field> input =
                settings.choosesColumns() ? List.of() : SchemaTypes.fieldsOf(schema);
            TableCopy copy = planner.plan(source, toTable, read -> input);
            if (!targets.add(copy.target.toLowerCase(Locale.ROOT))) {
              throw new CliException(
                  "Another table goes to "
                      + copy.target
                      + " too. Copy this one alone, with --to-table.");
            }
            if (OffsetCheck.applies(from, copy)) {
              checkOffsets(to, copy);
            }
            CopyPipeline pipeline = new CopyPipeline(copy, schema, settings, fromStage, servers);
            return new Planned(copy, pipeline.toTable(toStage, standsAlone));
          });
    }
  }

  /** On a connection of its own, since a failure cuts it. */
  private void checkOffsets(Database to, TableCopy copy) {
    try (Database from = endpoints.from().open()) {
      OffsetCheck.ofTable(from, to, copy);
    }
  }

  @Override
  public Map<String, String> secrets() {
    Map<String, String> secrets = new LinkedHashMap<>(endpoints.from().secrets("from"));
    secrets.putAll(endpoints.to().secrets("to"));
    return secrets;
  }

  @Override
  public boolean prepare(TableCopy copy, CdapClient cdap) {
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      CopyPlanner planner = new CopyPlanner(from, to, options);
      if (planner.createIfMissing(copy)) {
        err.println("Created table " + copy.target + ".");
      }
      return options.incrementalColumn != null && planner.isTargetEmpty(copy);
    }
  }

  /** Compares the source's columns, and leaves out any others that the target has. */
  boolean verify(TableCopy copy, PrintWriter out) throws IOException {
    ComparisonSpec spec = new ComparisonSpec();
    spec.key = options.key;
    spec.columns = copy.source.columnNames();
    spec.wallClockZone = options.loadRules.wallClockZone();
    spec.onHiddenData = options.onHiddenData;
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      OpenTable target = new OpenTable(to, endpoints.to().table(to, copy.target));
      Path temp = Path.of(System.getProperty("java.io.tmpdir"));
      return ComparisonReport.compare(
          new BothSides<>(new OpenTable(from, copy.source), target), spec, temp, out);
    }
  }
}
