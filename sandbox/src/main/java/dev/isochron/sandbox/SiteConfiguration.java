package dev.isochron.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** Writes the configuration files of a CDAP that stays on this machine and in its own folder. */
final class SiteConfiguration {
  private static final String LOOPBACK = "127.0.0.1";

  private final Path folder;
  private final Path conf;
  private final Path artifacts;
  private final int port;

  SiteConfiguration(Path folder, Path artifacts, int port) {
    this.folder = folder;
    this.conf = folder.resolve("conf");
    this.artifacts = artifacts;
    this.port = port;
  }

  /** Whether CDAP last ran here with no authentication, as it did while it recorded passwords. */
  boolean isOfAnEarlierRelease() throws IOException {
    Path site = conf.resolve("cdap-site.xml");
    return Files.exists(site) && !Files.readString(site).contains(">security.enabled<");
  }

  void write() throws IOException {
    Configuration site = loopbackOnly();
    site.setBoolean("standalone.disable.ui", true);
    site.setInt("router.bind.port", port);
    site.setInt("router.server.port", port);
    site.set("local.data.dir", folder.resolve("data").toString());
    site.set("app.artifact.dir", artifacts.toString());
    site.set("app.program.spark.compat", "spark3_2.12");
    site.set("system.bootstrap.file", extract("bootstrap/sandbox.json").toString());
    extract("capability/pipeline.json");
    site.set("capability.config.dir", conf.resolve("capability").toString());
    site.set("security.store.provider", "file");
    requireTokens(site);
    // The defaults suit a cluster, and would add seconds to every run.
    site.setInt("app.program.status.event.poll.delay.millis", 100);
    site.setInt("log.process.pipeline.event.delay.ms", 100);
    site.setInt("preview.poller.count", 1);
    save(site, "cdap-site.xml");

    // By default all users share one folder under /tmp, which belongs to whoever came first.
    Configuration mapReduce = new Configuration(false);
    mapReduce.set("yarn.app.mapreduce.am.staging-dir", "${java.io.tmpdir}/staging");
    save(mapReduce, "mapred-site.xml");

    // The secure store outlives a run, so its password must too.
    if (!Files.exists(conf.resolve("cdap-security.xml"))) {
      Configuration security = new Configuration(false);
      security.set("security.store.file.password", UUID.randomUUID().toString());
      save(security, "cdap-security.xml");
    }
  }

  /** CDAP insists on a login server then. It knows no user, so ours is the only token. */
  private void requireTokens(Configuration site) throws IOException {
    site.setBoolean("security.enabled", true);
    site.setBoolean("kerberos.auth.enabled", false);
    site.setBoolean("router.audit.log.enabled", false);
    // Otherwise the token would be stored with each run.
    site.setBoolean("security.authentication.propagate.user.credentials", false);
    site.setInt("security.auth.server.bind.port", 0);
    site.set(
        "security.authentication.handlerClassName",
        "io.cdap.cdap.security.server.BasicAuthenticationHandler");
    site.set(
        "security.authentication.basic.realmfile",
        Files.writeString(conf.resolve("no-users.properties"), "").toString());
  }

  /** No default may listen on or call another address. */
  private static Configuration loopbackOnly() {
    Configuration defaults = new Configuration(false);
    defaults.addResource("cdap-default.xml");
    Configuration site = new Configuration(false);
    for (Map.Entry<String, String> property : defaults) {
      String value = property.getValue().trim();
      if (value.equals("0.0.0.0")) {
        site.set(property.getKey(), LOOPBACK);
      } else if (value.matches("https?://.*")) {
        site.set(property.getKey(), "http://" + LOOPBACK + ":1/");
      }
    }
    return site;
  }

  private Path extract(String resource) throws IOException {
    Path file = conf.resolve(resource);
    Files.createDirectories(file.getParent());
    // The folder is on the class path, where an old copy would hide the original.
    Files.deleteIfExists(file);
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      Files.copy(Objects.requireNonNull(in, resource), file);
    }
    return file;
  }

  private void save(Configuration configuration, String name) throws IOException {
    try (OutputStream out = Files.newOutputStream(conf.resolve(name))) {
      configuration.writeXml(out);
    }
  }
}
