package dev.isochron.dataset.store;

import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.values.PartitionExpression;
import dev.isochron.values.TimeGrain;
import java.io.Serializable;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the first run decides for a file set: its name, its format, and its partitions. */
public final class FileSetLayout implements Serializable {
  private final String dataset;
  private final FileSetFormat format;
  @Nullable private final PartitionExpression partitionBy;

  public FileSetLayout(
      String dataset, FileSetFormat format, @Nullable PartitionExpression partitionBy) {
    this.dataset = dataset;
    this.format = format;
    this.partitionBy = partitionBy;
  }

  public String dataset() {
    return dataset;
  }

  public FileSetFormat format() {
    return format;
  }

  /** Empty if the file set is partitioned by the run's time. */
  public Optional<PartitionExpression> partitionBy() {
    return Optional.ofNullable(partitionBy);
  }

  public TimeGrain grain() {
    return partitionBy == null ? TimeGrain.MINUTE : partitionBy.grain();
  }

  /** Completes "partitioned by ...". */
  public String partitioning() {
    return partitionBy == null ? "the run's time" : partitionBy.toString();
  }
}
