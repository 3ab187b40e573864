package dev.isochron.it.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The seconds that one method took in each round. */
final class Timings {
  private final List<Double> seconds = new ArrayList<>();

  static double secondsOf(Copy.Timed work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  void add(double time) {
    seconds.add(time);
    Collections.sort(seconds);
  }

  double median() {
    return (seconds.get(seconds.size() / 2) + seconds.get((seconds.size() - 1) / 2)) / 2;
  }

  /** The median and the range, as two cells of a Markdown table. */
  String cells() {
    return String.format(
        Locale.ROOT, "%.1f | %.1f-%.1f", median(), seconds.get(0), seconds.get(seconds.size() - 1));
  }
}
