package dev.isochron.it.pipelines;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.Installer;
import dev.isochron.it.probe.Probe;
import dev.isochron.it.servers.AtExit;
import dev.isochron.it.servers.Console;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.standins.Model;
import dev.isochron.it.standins.oracle.OracleStandIn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one real CDAP that all tests share, in Sao Paulo, with the packaged JARs uploaded. */
public final class SharedCdap {
  /** Every run loads its classes anew, and ends before optimising them would pay. */
  public static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

  private static SharedCdap instance;

  private final Path home;
  private final EmbeddedCdap process;
  private final CdapClient client;
  private boolean hasOracleStandIn;

  private SharedCdap() throws IOException {
    home = Programs.scratch("cdap");
    Home opened = Home.open(home);
    // The CDAPs that the CLI starts do verify classes, ours among them.
    process =
        EmbeddedCdap.launch(
            Installation.current(),
            opened,
            opened.tryLock().orElseThrow(),
            List.of(
                "-Duser.timezone=America/Sao_Paulo",
                QUICK_COMPILER,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote"),
            0);
    AtExit.run(this::stop);
    client = process.awaitReady();
    Installer.equip(client, Installation.current());
    Home.open(home).announceSandbox(client.base());
    install(
        "probe",
        new TestJar(Probe.class.getPackageName()).withPackageOf(Probe.class).toBytes(),
        Map.of());
  }

  public static synchronized SharedCdap get() {
    try {
      if (instance == null) {
        instance = new SharedCdap();
      }
      return instance;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public CdapClient client() {
    return client;
  }

  /** All of its data and logs. A command with this home uses it as its sandbox. */
  public Path home() {
    return home;
  }

  public long pid() {
    return process.process().pid();
  }

  private void stop() throws IOException {
    process.close();
    Files.copy(process.log(), Path.of("target", "cdap.log"), StandardCopyOption.REPLACE_EXISTING);
  }

  private void install(String name, byte[] jar, Map<String, String> headers) throws IOException {
    Map<String, String> all = new HashMap<>(headers);
    all.put("Artifact-Version", "1.0.0");
    all.put("Artifact-Extends", "system:cdap-data-pipeline[6.11.0,7.0.0)");
    client.upload(CdapClient.NAMESPACE + "artifacts/" + name, jar, all).orFail("install " + name);
  }

  /** CDAP's own TPFSAvro sink needs it. */
  void installAvroFormat() throws IOException {
    install("format-avro", Files.readAllBytes(Path.of("target", "format-avro.jar")), Map.of());
  }

  /** Installs the stand-in for Oracle's driver, once, and gives its jdbcPluginName. */
  synchronized String oracleStandIn() {
    String name = "stand-in";
    if (hasOracleStandIn) {
      return name;
    }
    try {
      TestJar jar =
          new TestJar("")
              .withPackageOf(Model.class)
              .withPackageOf(Console.class)
              .withDriverOf(Product.ORACLE)
              .withDriverOf(Product.H2);
      String plugin =
          "[{'name':'%s','type':'jdbc','className':'%s'}]"
              .replace('\'', '"')
              .formatted(name, OracleStandIn.class.getName());
      install(name, jar.toBytes(), Map.of("Artifact-Plugins", plugin));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    hasOracleStandIn = true;
    return name;
  }
}
