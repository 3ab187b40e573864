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
import dev.isochron.cli.verify.BothSides;
import dev.isochron.cli.verify.ColumnChoiceException;
import dev.isochron.cli.verify.ComparisonResult;
import dev.isochron.cli.verify.OpenTable;
import dev.isochron.cli.verify.TableComparer;
import dev.isochron.cli.verify.VerifySpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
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
final class DatabaseTarget implements CopyTarget {
  private final BothSides<Endpoint> endpoints;
  private final CopyOptions options;
  @Nullable private final String toTable;
  private final PrintWriter err;

  DatabaseTarget(
      BothSides<Endpoint> endpoints,
      CopyOptions options,
      @Nullable String toTable,
      PrintWriter err) {
    this.endpoints = endpoints;
    this.options = options;
    this.toTable = toTable;
    this.err = err;
  }

  @Override
  public List<TableCopy> plan(List<String> tables) {
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      List<Table> sources = TableChoice.of(from, tables);
      if (toTable != null && sources.size() > 1) {
        throw new CliException(
            "--to-table names one table, and --table gives " + sources.size() + ".");
      }
      CopyPlanner planner = new CopyPlanner(from, to, options);
      Set<String> targets = new HashSet<>();
      return CopyTarget.planEach(
          sources,
          source -> {
            TableCopy copy = planner.plan(source, toTable);
            if (!targets.add(copy.target().toLowerCase(Locale.ROOT))) {
              throw new CliException(
                  "Another table goes to "
                      + copy.target()
                      + " too. Copy this one alone, with --to-table.");
            }
            if (!options.settings().truncates() && OffsetCheck.applies(from, source)) {
              checkOffsets(to, copy);
            }
            return copy;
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
  public Pipeline pipeline(TableCopy copy, boolean standsAlone) throws IOException {
    return new CopyPipeline(
            copy,
            options,
            endpoints.from().stageProperties("from"),
            endpoints.from().address() + " " + endpoints.to().address())
        .toTable(endpoints.to().stageProperties("to"), standsAlone);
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
        err.println("Created table " + copy.target() + ".");
      }
      return options.incrementalColumn() != null && planner.isTargetEmpty(copy);
    }
  }

  /** Compares the source's columns, and leaves out any others that the target has. */
  ComparisonResult verify(TableCopy copy) {
    try (Database from = endpoints.from().open();
        Database to = endpoints.to().open()) {
      return TableComparer.compare(
          new BothSides<>(
              new OpenTable(from, copy.source()),
              new OpenTable(to, endpoints.to().table(to, copy.target()))),
          new VerifySpec(
              options.key(),
              copy.source().columnNames(),
              List.of(),
              options.settings().wallClockZone(),
              options.settings().onHiddenData(),
              VerifyCommand.DEFAULT_LIMIT,
              Path.of(System.getProperty("java.io.tmpdir"))));
    } catch (ColumnChoiceException e) {
      throw new CliException(String.valueOf(e.getMessage()), e);
    }
  }
}
