package dev.isochron.generic.stage;

import dev.isochron.support.run.ExternalDataset;
import dev.isochron.transfer.copy.PlannedTable;
import io.cdap.cdap.api.dataset.Dataset;
import io.cdap.cdap.api.lineage.field.EndPoint;
import io.cdap.cdap.api.lineage.field.InputField;
import io.cdap.cdap.api.lineage.field.Operation;
import io.cdap.cdap.api.lineage.field.ReadOperation;
import io.cdap.cdap.api.lineage.field.TransformOperation;
import io.cdap.cdap.api.lineage.field.WriteOperation;
import io.cdap.cdap.api.spark.JavaSparkExecutionContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Records a copy as two external datasets, one for each database, whose fields are the columns
 * under their tables' names. A dataset for each table would cost seconds for a hundred.
 */
final class CopyTablesLineage {
  private static final String READ = "Read";

  private CopyTablesLineage() {}

  static void record(
      JavaSparkExecutionContext context, String referenceName, List<PlannedTable> tables)
      throws Exception {
    EndPoint source = dataset(context, referenceName + ".source", "recordRead");
    EndPoint target = dataset(context, referenceName + ".target", "recordWrite");
    List<Operation> operations = new ArrayList<>();
    List<String> read = new ArrayList<>();
    List<InputField> written = new ArrayList<>();
    for (PlannedTable table : tables) {
      table.copy.columns.forEach(
          (from, to) -> {
            String origin = table.copy.source.name().table() + "." + from;
            String field = table.target.table() + "." + to;
            String step = "Copy " + read.size();
            read.add(origin);
            operations.add(
                new TransformOperation(
                    step,
                    "Copied to table '" + table.target + "'.",
                    Collections.singletonList(InputField.of(READ, origin)),
                    field));
            written.add(InputField.of(step, field));
          });
    }
    if (!read.isEmpty()) {
      operations.add(new ReadOperation(READ, "Read the source's tables.", source, read));
      operations.add(new WriteOperation("Write", "Wrote the target's tables.", target, written));
      context.record(operations);
      // The pipeline's workflow gathers only what its sources, transforms and sinks record.
      context.flushLineage();
    }
  }

  /** CDAP notes an access when that method is called, whose class is not in its API. */
  private static EndPoint dataset(JavaSparkExecutionContext context, String name, String access)
      throws Exception {
    ExternalDataset.create(context.getAdmin(), name);
    context.execute(
        datasets -> {
          Dataset dataset = datasets.getDataset(name);
          dataset.getClass().getMethod(access).invoke(dataset);
        });
    return EndPoint.of(context.getNamespace(), name);
  }
}
