package dev.isochron.it.benchmark;

import java.util.Map;

/** The rows of the report. */
enum Contender {
  DIRECT("Isochron, loadMode=direct"),
  ATOMIC("Isochron, loadMode=atomic"),
  UPSERT("Isochron, upsert of new keys"),
  MERGE("Isochron, upsert with half the keys present"),
  BATCHES("Isochron, direct with bulkLoad=false"),
  UNCOUNTED("Isochron, direct with CDAP's metrics off"),
  SPARK("Spark JDBC"),
  PIPED("the database's client, piped"),
  OTHER("the JAR to compare");

  final String title;

  Contender(String title) {
    this.title = title;
  }

  boolean isOurs() {
    return !sinkProperties().isEmpty();
  }

  Map<String, String> sinkProperties() {
    return switch (this) {
      case DIRECT, UNCOUNTED -> Map.of("loadMode", "direct", "bulkLoad", "true");
      case ATOMIC -> Map.of("loadMode", "atomic", "bulkLoad", "true");
      case UPSERT, MERGE ->
          Map.of("operationName", "upsert", "loadMode", "atomic", "bulkLoad", "true");
      case BATCHES -> Map.of("loadMode", "direct", "bulkLoad", "false");
      default -> Map.of();
    };
  }
}
