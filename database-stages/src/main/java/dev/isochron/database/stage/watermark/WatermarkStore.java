package dev.isochron.database.stage.watermark;

import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.Watermark;
import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.run.Serialization;
import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.dataset.DatasetProperties;
import io.cdap.cdap.api.dataset.InstanceConflictException;
import io.cdap.cdap.api.dataset.lib.FileSet;
import io.cdap.cdap.etl.api.batch.BatchSourceContext;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.twill.filesystem.Location;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The file set in which a namespace's incremental reads keep their watermarks. */
public final class WatermarkStore {
  private static final Logger LOG = LoggerFactory.getLogger(WatermarkStore.class);
  private static final String DATASET = "isochron_marks";
  private static final String PROFILE_ARGUMENT = "system.profile.name";
  private static final String NATIVE_PROFILE = "SYSTEM:native";

  /** The first of the datasets in which CDAP hands rows from one phase of a run to the next. */
  private static final String CONNECTOR_DATASET = "conn-0";

  private final Location folder;

  private WatermarkStore(Location folder) {
    this.folder = folder;
  }

  /** Why this run can keep no watermark. It completes "No watermark can be kept, because ...". */
  public static Optional<String> obstacle(BatchSourceContext context) {
    try {
      return obstacle(context.getArguments().asMap(), context.datasetExists(CONNECTOR_DATASET));
    } catch (DatasetManagementException e) {
      throw fault(
          "Could not look up the run's datasets: " + MessageText.message(e.toString()),
          "Run the pipeline again.");
    }
  }

  static Optional<String> obstacle(Map<String, String> arguments, boolean hasConnectors) {
    String profile = arguments.get(PROFILE_ARGUMENT);
    if (profile != null && !profile.equalsIgnoreCase(NATIVE_PROFILE)) {
      return Optional.of(
          "datasets do not outlive a run under the profile " + MessageText.value(profile));
    }
    return hasConnectors
        ? Optional.of(
            "rows pass through a condition or a second MapReduce job, and CDAP does not tell a source whether they arrived after that")
        : Optional.empty();
  }

  public static WatermarkStore open(BatchSourceContext context) {
    try {
      if (!context.datasetExists(DATASET)) {
        context.createDataset(
            DATASET,
            FileSet.TYPE,
            DatasetProperties.builder()
                .setDescription("The watermarks of Isochron's incremental reads.")
                .build());
      }
    } catch (InstanceConflictException e) {
      LOG.debug("Another run has just created {}.", DATASET);
    } catch (DatasetManagementException e) {
      throw fault(
          "Could not create the dataset " + DATASET + ": " + MessageText.message(e.toString()),
          "Let the pipeline create and write datasets.");
    }
    return new WatermarkStore(context.<FileSet>getDataset(DATASET).getBaseLocation());
  }

  static FaultException unusable(WatermarkFile file, IOException cause) {
    return fault(
        "The watermark "
            + file.name()
            + " in the dataset "
            + DATASET
            + " cannot be used: "
            + MessageText.message(String.valueOf(cause.getMessage())),
        "Set incrementalAfter for one run, which saves a new one.");
  }

  public PendingWatermark pending(WatermarkFile file, long validSince) {
    return new PendingWatermark(file, folder.toURI(), validSince);
  }

  /** CDAP would hide a failure here. The run's folder then stays, and warns the next run. */
  public static void settle(
      BatchSourceContext context, PendingWatermark pending, boolean succeeded) {
    try {
      WatermarkStore store = open(context);
      Location ofRun = store.folder.append(pending.folder);
      if (succeeded) {
        store.advance(ofRun, pending.file);
      } else if (ofRun.list().stream()
          .anyMatch(file -> file.getName().startsWith(PendingWatermark.DELIVERY_PREFIX))) {
        ofRun.append(PendingWatermark.SPLITS).delete();
        ofRun.append(pending.file.leaseName()).delete();
        return;
      }
      ofRun.delete(true);
    } catch (IOException | RuntimeException e) {
      LOG.error(
          "The watermark was not saved. The next run will stop rather than append the same rows again.",
          e);
    }
  }

  /** By renaming, so that a watermark is never half written. */
  private void advance(Location ofRun, WatermarkFile file) throws IOException {
    Watermark watermark;
    try (InputStream content = ofRun.append(file.name()).getInputStream()) {
      watermark = file.parse(content).remembering(overlapsIn(ofRun));
    }
    Location next = ofRun.append("next");
    try (OutputStream out = next.getOutputStream()) {
      out.write(file.contentFor(watermark));
    }
    if (next.renameTo(folder.append(file.name())) == null) {
      throw new IOException("Could not move " + next);
    }
    LOG.info("The watermark is now {}.", watermark.value().orElse("at the start"));
    for (Location other : folder.list()) {
      // This run has the lease, so any other that got as far as a watermark has ended.
      if (other.getName().startsWith(PendingWatermark.FOLDER_PREFIX)
          && !other.equals(ofRun)
          && other.append(file.name()).exists()) {
        other.delete(true);
      }
    }
  }

  private static List<OverlapDigests> overlapsIn(Location ofRun) throws IOException {
    List<OverlapDigests> overlaps = new ArrayList<>();
    try (DataInputStream count =
        new DataInputStream(ofRun.append(PendingWatermark.SPLITS).getInputStream())) {
      for (int split = count.readInt() - 1; split >= 0; split--) {
        Location written = ofRun.append(PendingWatermark.fileOfSplit(split));
        overlaps.add(
            written.exists()
                ? Serialization.read(written.getInputStream(), OverlapDigests.class)
                : OverlapDigests.UNKNOWN);
      }
    }
    return overlaps;
  }

  private static FaultException fault(String problem, String remedy) {
    return new FaultException(problem, remedy, PropertyNames.INCREMENTAL_COLUMN);
  }
}
