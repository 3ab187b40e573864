package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.CopyPipeline;
import dev.isochron.cli.copy.CopySchema;
import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.CopyPlanner;
import dev.isochron.transfer.copy.OffsetCheck;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.transfer.copy.TableCopy;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Copies one table into a file set. */
record DatasetTarget(
    Endpoint from, String name, CopyOptions options, StageSettings settings, FlagSpelling spelling)
    implements CopyTarget {
  @Override
  public List<Planned> plan(List<String> tables, boolean standsAlone) throws IOException {
    try (Database database = from.open()) {
      List<Table> sources = from.naming(() -> TableChoice.of(database, tables));
      if (sources.size() > 1) {
        throw new CliException(
            "A dataset takes one table, and --table gives " + sources.size() + ".");
      }
      return CopyTarget.planEach(sources, spelling, source -> plan(database, source));
    }
  }

  private Planned plan(Database database, Table source) throws IOException {
    TableCopy copy = CopyPlanner.toDataset(database, source, name, options);
    List<String> typed = options.partitioning.stream().map(PartitionExpression::field).toList();
    Schema schema = CopySchema.of(database, source, false, typed);
    if (OffsetCheck.applies(database, copy)) {
      OffsetCheck.ofDataset(database, copy);
    }
    CopyPipeline pipeline =
        new CopyPipeline(copy, schema, settings, from.stageProperties("from"), from.address());
    return new Planned(copy, pipeline.toDataset());
  }

  @Override
  public Map<String, String> secrets() {
    return from.secrets("from");
  }

  @Override
  public boolean prepare(TableCopy copy, CdapClient cdap) {
    return options.incrementalColumn != null
        && cdap.get(CdapClient.NAMESPACE + "data/datasets/" + CdapClient.escape(name)).status()
            == 404;
  }
}
