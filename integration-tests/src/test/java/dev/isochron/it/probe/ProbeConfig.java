package dev.isochron.it.probe;

import io.cdap.cdap.api.plugin.PluginConfig;

/** The properties of the plugins of this package. */
public final class ProbeConfig extends PluginConfig {
  private static final long serialVersionUID = 1L;

  String file;
}
