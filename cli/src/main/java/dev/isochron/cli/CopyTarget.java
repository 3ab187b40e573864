package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import dev.isochron.transfer.copy.TableCopy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where {@code isochron copy} puts tables. No connection stays open between calls, since an
 * embedded database takes one process at a time.
 */
interface CopyTarget {
  /** One table's copy, and the pipeline that carries it out. */
  record Planned(TableCopy copy, Pipeline pipeline) {}

  /** Plans the copy of one table. */
  interface TablePlanner {
    Planned plan(Table source) throws IOException;
  }

  /**
   * Changes nothing, and fails with the faults of all the tables.
   *
   * @param standsAlone whether each pipeline must do the work of {@link #prepare} itself
   */
  List<Planned> plan(List<String> tables, boolean standsAlone) throws IOException;

  /** The runtime arguments that its pipelines need. */
  Map<String, String> secrets();

  /**
   * Makes the target ready. True if it has no rows, so that an incremental copy must start over.
   */
  boolean prepare(TableCopy copy, CdapClient cdap);

  /** Plans each table, and gathers the failures. */
  static List<Planned> planEach(List<Table> tables, FlagSpelling spelling, TablePlanner planner)
      throws IOException {
    List<Planned> copies = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Table table : tables) {
      try {
        copies.add(planner.plan(table));
      } catch (FaultException | CliException e) {
        problems.add("Cannot copy table '" + table.name() + "'. " + spelling.message(e));
      }
    }
    if (!problems.isEmpty()) {
      throw new CliException(String.join("\n", problems) + "\nNothing was changed.");
    }
    return copies;
  }
}
