package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.CopyOptions;
import dev.isochron.cli.copy.CopyPipeline;
import dev.isochron.cli.copy.CopyPlanner;
import dev.isochron.cli.copy.OffsetCheck;
import dev.isochron.cli.copy.TableChoice;
import dev.isochron.cli.copy.TableCopy;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Copies one table into a file set. */
final class DatasetTarget implements CopyTarget {
  private final Endpoint from;
  private final String name;
  private final CopyOptions options;

  DatasetTarget(Endpoint from, String name, CopyOptions options) {
    this.from = from;
    this.name = name;
    this.options = options;
  }

  @Override
  public List<TableCopy> plan(List<String> tables) {
    try (Database database = from.open()) {
      List<Table> sources = TableChoice.of(database, tables);
      if (sources.size() > 1) {
        throw new CliException(
            "A dataset takes one table, and --table gives " + sources.size() + ".");
      }
      return CopyTarget.planEach(
          sources,
          source -> {
            TableCopy copy = CopyPlanner.toDataset(database, source, name, options);
            if (!options.settings().truncates()) {
              OffsetCheck.ofDataset(database, copy, options.partitioning());
            }
            return copy;
          });
    }
  }

  @Override
  public Pipeline pipeline(TableCopy copy, boolean standsAlone) throws IOException {
    return new CopyPipeline(copy, options, from.stageProperties("from"), from.address())
        .toDataset();
  }

  @Override
  public Map<String, String> secrets() {
    return from.secrets("from");
  }

  @Override
  public boolean prepare(TableCopy copy, CdapClient cdap) {
    return options.incrementalColumn() != null
        && cdap.get(CdapClient.NAMESPACE + "data/datasets/" + CdapClient.escape(name)).status()
            == 404;
  }
}
