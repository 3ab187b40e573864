package dev.isochron.it.servers;

/** How much of the suite this run covers. */
public final class Tier {
  private Tier() {}

  /** With -Pquick, tests keep to one zone, one version of each driver, and the selected servers. */
  public static boolean isQuick() {
    return Boolean.getBoolean("isochron.quick");
  }
}
