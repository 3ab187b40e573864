package dev.isochron.it.probe;

import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.dataset.Dataset;
import io.cdap.cdap.api.dataset.lib.ObjectMappedTable;
import io.cdap.cdap.api.dataset.lib.TimePartitionDetail;
import io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet;
import io.cdap.cdap.etl.api.action.Action;
import io.cdap.cdap.etl.api.action.ActionContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * An action that uses CDAP's own dataset API as its runtime arguments say, and writes the answer.
 */
@Plugin(type = Action.PLUGIN_TYPE)
@Name("DatasetProbe")
public final class DatasetProbe extends Action {
  public static final String DATASET = "probe.dataset";
  public static final String ORDER = "probe.order";

  /** Each partition's keys, metadata, and the time that CDAP gives it. */
  public static final String LIST = "list";

  /** Drops the partition with the least path. */
  public static final String DROP = "drop";

  /** Writes a {@link Visit} to an ObjectMappedTable, and gives the failure. */
  public static final String WRITE = "write";

  private final ProbeConfig config;

  public DatasetProbe(ProbeConfig config) {
    this.config = config;
  }

  @Override
  public void run(ActionContext context) throws Exception {
    String name = context.getArguments().get(DATASET);
    String order = context.getArguments().get(ORDER);
    context.execute(
        datasets -> Files.write(Path.of(config.file), obey(order, datasets.getDataset(name))));
  }

  @SuppressWarnings("unchecked")
  private static List<String> obey(String order, Dataset dataset) {
    if (order.equals(WRITE)) {
      return write((ObjectMappedTable<Visit>) dataset);
    }
    TimePartitionedFileSet fileSet = (TimePartitionedFileSet) dataset;
    List<TimePartitionDetail> partitions =
        new ArrayList<>(fileSet.getPartitionsByTime(0, Long.MAX_VALUE / 1_000_000));
    partitions.sort(Comparator.comparing(TimePartitionDetail::getRelativePath));
    if (order.equals(DROP)) {
      fileSet.dropPartition(partitions.remove(0).getPartitionKey());
    }
    return partitions.stream()
        .map(
            partition ->
                partition.getPartitionKey().getFields().values()
                    + " "
                    + new TreeMap<>(partition.getMetadata().asMap())
                    + " "
                    + Instant.ofEpochMilli(partition.getTime()))
        .toList();
  }

  private static List<String> write(ObjectMappedTable<Visit> table) {
    try {
      table.write("key", new Visit());
      return List.of();
    } catch (RuntimeException e) {
      return List.of(e + " " + e.getCause());
    }
  }
}
