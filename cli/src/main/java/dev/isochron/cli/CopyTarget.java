package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.copy.TableCopy;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.database.table.Table;
import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Where {@code isochron copy} puts tables. No connection stays open between calls, since an
 * embedded database takes one process at a time.
 */
interface CopyTarget {
  /** Changes nothing. Fails with the faults of all the tables. */
  List<TableCopy> plan(List<String> tables);

  /** One that stands alone does the work of {@link #prepare} itself. */
  Pipeline pipeline(TableCopy copy, boolean standsAlone) throws IOException;

  /** The runtime arguments that its pipelines need. */
  Map<String, String> secrets();

  /**
   * Makes the target ready, and says whether an incremental copy must start over, because it has no
   * rows.
   */
  boolean prepare(TableCopy copy, CdapClient cdap);

  /** Plans each table, and gathers the failures. */
  static List<TableCopy> planEach(List<Table> tables, Function<Table, TableCopy> planner) {
    List<TableCopy> copies = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Table table : tables) {
      try {
        copies.add(planner.apply(table));
      } catch (FaultException | CliException e) {
        problems.add("Cannot copy table '" + table.name() + "'. " + e.getMessage());
      }
    }
    if (!problems.isEmpty()) {
      throw new CliException(String.join("\n", problems) + "\nNothing was changed.");
    }
    return copies;
  }
}
