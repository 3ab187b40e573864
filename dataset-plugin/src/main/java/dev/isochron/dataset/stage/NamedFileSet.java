package dev.isochron.dataset.stage;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.HadoopFolder;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.dataset.store.Partition;
import dev.isochron.dataset.store.PartitionRegistry;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.ExternalDataset;
import io.cdap.cdap.api.dataset.Dataset;
import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.etl.api.batch.BatchContext;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The time-partitioned file set that a stage names, within one of CDAP's transactions. */
@SuppressWarnings("deprecation") // as all of CDAP's datasets are; an import would warn too
final class NamedFileSet {
  private static final Logger LOG = LoggerFactory.getLogger(NamedFileSet.class);
  private static final Pattern NAME = Pattern.compile("\\w[\\w.$-]*");

  private final String name;
  final URI location;
  final Folder folder;
  final PartitionRegistry registry;

  /** Throws a {@link FaultException} if there is none. */
  NamedFileSet(BatchContext context, String name) throws DatasetManagementException, IOException {
    this.name = name;
    if (!context.datasetExists(name)) {
      throw fault(
          name, "does not exist", "Correct the name, or first run the pipeline that writes it.");
    }
    Dataset dataset = context.getDataset(name);
    if (!(dataset instanceof io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet)) {
      throw fault(
          name,
          "is not a time-partitioned file set",
          "Use another name. A source's or a sink's referenceName is a dataset too.");
    }
    io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet fileSet =
        (io.cdap.cdap.api.dataset.lib.TimePartitionedFileSet) dataset;
    location = fileSet.getEmbeddedFileSet().getBaseLocation().toURI();
    folder = HadoopFolder.at(location, new Configuration());
    registry = new PartitionRegistry(fileSet, folder);
  }

  static Optional<String> nameIn(StageProperties properties) {
    return properties
        .required(DatasetProperty.NAME)
        .flatMap(
            given ->
                properties.parsed(
                    DatasetProperty.NAME,
                    "Begin with a letter, a digit or _, and use only those and . $ -",
                    name -> NAME.matcher(name).matches() ? name : null));
  }

  /** CDAP requires an external dataset for a stage that has its own input or output format. */
  static String externalName(BatchContext context, String name) throws DatasetManagementException {
    return ExternalDataset.create(context, "isochron-files-" + name);
  }

  static FaultException fault(String name, String problem, String remedy) {
    return new FaultException(
        "Dataset '" + name + "' " + problem + ".", remedy, DatasetProperty.NAME);
  }

  static FaultException storageFault(String name, Exception failure) {
    // Many exceptions of the file system have only a path for a message.
    String reason =
        failure.getClass() == IOException.class
            ? String.valueOf(failure.getMessage())
            : failure.toString();
    return new FaultException(
        Fault.of(
                "Dataset '" + name + "': " + MessageText.message(reason),
                "Check its folder and the file system.")
            .in(Category.STORAGE));
  }

  /** Another writer's partition keys are in its own time zone, and its files have no manifest. */
  void refuseForeignPartitions() {
    SortedMap<String, String> foreign = registry.foreign();
    if (!foreign.isEmpty()) {
      throw fault(
          name,
          "has the partition "
              + foreign.firstKey()
              + ", which the TimePartitioned sink did not write",
          "Use the plugins that wrote it, or another dataset.");
    }
  }

  /**
   * Only at the end of a run: two runs that register one partition at once conflict, which would
   * fail a run that is starting.
   */
  void register(Predicate<Partition> test) throws IOException {
    registry.forgetDropped();
    int left = registry.register(test);
    if (left > 0) {
      LOG.warn(
          "Dataset '{}' has {} partitions left for later runs to register. Their rows are safe.",
          name,
          left);
    }
  }

  /** CDAP swallows an exception from onRunFinish without logging its cause. */
  static void warnOfNoRegistration(String name, Exception failure) {
    LOG.warn(
        "Could not register the partitions of dataset '{}'. The next run will. No rows are lost.",
        name,
        failure);
  }
}
