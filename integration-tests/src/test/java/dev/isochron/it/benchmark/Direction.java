package dev.isochron.it.benchmark;

/** The databases that a copy goes between. */
enum Direction {
  PG_PG(Workload.POSTGRESQL, Workload.POSTGRESQL, 1.0),
  MYSQL_PG(Workload.MYSQL, Workload.POSTGRESQL, 1.25),
  MYSQL_MYSQL(Workload.MYSQL, Workload.MYSQL, 1.25),
  PG_MYSQL(Workload.POSTGRESQL, Workload.MYSQL, 1.25);

  final Workload from;
  final Workload to;

  /** The target for the command's time, where the piped clients' is 1. */
  final double mostTimesPiped;

  Direction(Workload from, Workload to, double mostTimesPiped) {
    this.from = from;
    this.to = to;
    this.mostTimesPiped = mostTimesPiped;
  }

  String title() {
    return from.product.title() + " to " + to.product.title();
  }
}
