package dev.isochron.database.stage.format;

import dev.isochron.database.stage.watermark.DeliveryMarkers;
import dev.isochron.database.write.plan.WritePlan;
import java.io.Serializable;

/** A load, and the incremental sources that must learn when its rows were appended. */
public final class SinkPlan implements Serializable {
  final WritePlan write;
  final DeliveryMarkers deliveries;

  public SinkPlan(WritePlan write, DeliveryMarkers deliveries) {
    this.write = write;
    this.deliveries = deliveries;
  }

  public WritePlan write() {
    return write;
  }
}
