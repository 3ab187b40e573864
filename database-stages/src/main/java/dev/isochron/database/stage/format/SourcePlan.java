package dev.isochron.database.stage.format;

import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.stage.watermark.PendingWatermark;
import java.io.Serializable;
import javax.annotation.Nullable;

/** A read, and where to leave its mark if it keeps one. */
public final class SourcePlan implements Serializable {
  private static final long serialVersionUID = 1L;

  final ReadPlan read;
  @Nullable final PendingWatermark pendingWatermark;

  public SourcePlan(ReadPlan read, @Nullable PendingWatermark pendingWatermark) {
    this.read = read;
    this.pendingWatermark = pendingWatermark;
  }

  public ReadPlan read() {
    return read;
  }

  @Nullable
  public PendingWatermark pendingWatermark() {
    return pendingWatermark;
  }
}
