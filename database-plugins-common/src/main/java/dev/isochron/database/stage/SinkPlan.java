package dev.isochron.database.stage;

import dev.isochron.database.write.WritePlan;
import java.io.Serializable;

/** A load, and whom to tell that its rows were appended. */
final class SinkPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  final WritePlan write;
  final Deliveries deliveries;

  SinkPlan(WritePlan write, Deliveries deliveries) {
    this.write = write;
    this.deliveries = deliveries;
  }
}
