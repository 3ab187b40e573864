package dev.isochron.database.stage.watermark;

import dev.isochron.database.read.incremental.WatermarkFile;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run's hold on a source's position in the log. The position has a watermark's place, lease and
 * run folder. The run's watermark there is the position that it goes on from.
 */
public final class PendingPosition implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(PendingPosition.class);

  private final String pipeline;
  private final String stage;
  private final String table;
  private final PendingWatermark place;

  PendingPosition(
      String pipeline,
      String stage,
      String table,
      Function<WatermarkFile, PendingWatermark> places) {
    this.pipeline = pipeline;
    this.stage = stage;
    this.table = table;
    // No column has an empty name, and a position tells its own server from another.
    place = places.apply(new WatermarkFile(pipeline, stage, "", table, ""));
  }

  public WatermarkLease lease(Configuration configuration) throws IOException {
    return place.lease(configuration);
  }

  /** Empty before the first run. The run must have the lease. */
  public Optional<SavedPosition> saved(Configuration configuration) throws IOException {
    StateFolder folder = place.folderAfterMove(configuration);
    Optional<FileStatus> saved = folder.saved();
    if (!saved.isPresent()) {
      return Optional.empty();
    }
    byte[] content = folder.read(saved.get());
    Optional<String> destination = WatermarkMove.destinationIn(content);
    if (destination.isPresent()) {
      throw new FaultException(
          "The position of this stage has moved to " + MessageText.name(destination.get()) + ".",
          "Set stateLocation to that.",
          PropertyNames.STATE_LOCATION);
    }
    try {
      return Optional.of(SavedPosition.parse(content));
    } catch (IOException e) {
      throw new FaultException(
          "The position "
              + saved.get().getPath()
              + " cannot be used: "
              + MessageText.message(String.valueOf(e.getMessage()))
              + ".",
          "Restore the file, or else delete it and free by hand what the database holds for the stage. Then start again. "
              + ChangesRequest.START_AGAIN,
          PropertyNames.READ_MODE);
    }
  }

  /** Without the lease. Empty too for a file that cannot be used, which {@link #saved} reports. */
  public Optional<SavedPosition> peek() {
    try {
      StateFolder folder = place.folder(new Configuration(false));
      Optional<FileStatus> saved = folder.saved();
      return saved.isPresent()
          ? Optional.of(SavedPosition.parse(folder.read(saved.get())))
          : Optional.empty();
    } catch (IOException e) {
      LOG.debug("The position could not be read before the run.", e);
      return Optional.empty();
    }
  }

  /** At once, whatever becomes of the run. */
  public void save(SavedPosition position, Configuration configuration) throws IOException {
    place.folder(configuration).save(place.own(configuration), contentOf(position));
  }

  /** Notes where this run begins, for its tasks and its end. */
  public void begin(SavedPosition start, Configuration configuration) throws IOException {
    place.own(configuration).writeWatermark(contentOf(start), 1);
  }

  /** Empty until this run has begun. */
  public Optional<SavedPosition> start(Configuration configuration) throws IOException {
    RunFolder own = place.own(configuration);
    return own.hasWatermark()
        ? Optional.of(SavedPosition.parse(own.watermark()))
        : Optional.empty();
  }

  /**
   * Whether an attempt of this run has read the log. Its end holds for every attempt that takes its
   * snapshot after asking this. Any other must write its own.
   */
  public boolean hasEnd(Configuration configuration) throws IOException {
    return !place.own(configuration).ends().isEmpty();
  }

  public void writeEnd(SavedPosition end, Configuration configuration) throws IOException {
    place.own(configuration).writeEnd(contentOf(end));
  }

  /** After a task's last row, which is before any sink commits. */
  public void requireOwnership(Configuration configuration) throws IOException {
    place.own(configuration).requireOwnership();
  }

  /** CDAP would hide a failure here. The confirmation hears of a position once it is saved. */
  public void settle(
      boolean succeeded, List<String> targets, Consumer<SavedPosition> confirmation) {
    Configuration none = new Configuration(false);
    try {
      try {
        Optional<SavedPosition> end = succeeded ? end(none) : Optional.empty();
        if (end.isPresent()) {
          List<RunFolder> ended = place.endedRuns(none);
          save(end.get().withTargets(targets), none);
          LOG.info("The position is now {}.", end.get().position());
          confirmation.accept(end.get());
          for (RunFolder other : ended) {
            other.delete();
          }
        }
      } finally {
        place.own(none).delete();
      }
    } catch (IOException | RuntimeException e) {
      LOG.error(
          "The position may not have been saved. If not, the next run delivers these rows again.",
          e);
    }
  }

  /** Empty if the saved position must stay, which only repeats changes. */
  private Optional<SavedPosition> end(Configuration configuration) throws IOException {
    Optional<SavedPosition> start = start(configuration);
    if (start.filter(begun -> begun.state() == SavedPosition.State.COPYING).isPresent()) {
      return start.map(begun -> begun.followingFrom(begun.position()));
    }
    List<byte[]> ends = place.own(configuration).ends();
    if (ends.size() > 1) {
      LOG.warn(
          "Two attempts read the log at once, so the position stays. The next run delivers these changes again.");
    }
    return ends.size() == 1 ? Optional.of(SavedPosition.parse(ends.get(0))) : Optional.empty();
  }

  private byte[] contentOf(SavedPosition position) {
    return position.content(pipeline, stage, table);
  }
}
