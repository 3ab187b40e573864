package dev.isochron.support.run;

import org.apache.hadoop.conf.Configuration;

/**
 * Spark hands an input format a cleared configuration, which does not know the cluster's file
 * system.
 */
public final class ClusterConfiguration {
  private ClusterConfiguration() {}

  /** The job's settings, over those of core-site.xml and the other site files. */
  public static Configuration of(Configuration job) {
    Configuration whole = new Configuration();

    job.forEach(setting -> whole.set(setting.getKey(), setting.getValue()));
    return whole;
  }
}
