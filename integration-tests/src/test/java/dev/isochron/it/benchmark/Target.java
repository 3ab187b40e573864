package dev.isochron.it.benchmark;

import java.util.Locale;

/** A figure beside the one that Isochron aims for. */
record Target(String text, boolean isMet) {
  static Target atLeast(String what, double measured, double least) {
    return new Target(
        String.format(Locale.ROOT, "%s: %.2f, for at least %s", what, measured, least),
        measured >= least);
  }

  static Target atMost(String what, double measured, double most) {
    return new Target(
        String.format(Locale.ROOT, "%s: %.2f, for at most %s", what, measured, most),
        measured <= most);
  }

  @Override
  public String toString() {
    return (isMet ? "met     " : "MISSED  ") + text;
  }
}
