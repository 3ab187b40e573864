package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.Installer;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.it.probe.Probe;
import dev.isochron.it.probe.ProbeConfig;
import dev.isochron.it.servers.AtExit;
import dev.isochron.it.servers.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The one real CDAP that all tests share, in Sao Paulo, with the packaged JARs uploaded. */
public final class SharedCdap {
  private static SharedCdap instance;

  private final Path home;
  private final EmbeddedCdap process;
  private final CdapClient client;

  private SharedCdap() throws IOException {
    home = Programs.scratch("cdap");
    process =
        EmbeddedCdap.launch(
            Installation.current(), Home.open(home), List.of("-Duser.timezone=America/Sao_Paulo"));
    AtExit.run(this::stop);
    client = process.awaitReady();
    new Installer(client, Installation.current()).installAll();
    client
        .upload(
            CdapClient.NAMESPACE + "artifacts/probe",
            probeJar(),
            Map.of(
                "Artifact-Version", "1.0.0",
                "Artifact-Extends", "system:cdap-data-pipeline[6.11.0,7.0.0)"))
        .orFail("install the probe");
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

  /** All of its data and logs. */
  public Path home() {
    return home;
  }

  /** The path of a method of Studio's back end, once that is up. */
  String studio(String method) {
    String service = "namespaces/system/apps/pipeline/services/studio/";
    assertThat(Pause.until(() -> client.get(service + "available").isOk(), Duration.ofMinutes(2)))
        .as("Studio's service is up")
        .isTrue();
    return service + "methods/v1/contexts/default/" + method;
  }

  private void stop() throws IOException {
    process.close();
    Files.copy(process.log(), Path.of("target", "cdap.log"), StandardCopyOption.REPLACE_EXISTING);
  }

  private static byte[] probeJar() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Export-Package", Probe.class.getPackageName());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
      for (Class<?> type : List.of(Probe.class, ProbeConfig.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        try (InputStream in = type.getClassLoader().getResourceAsStream(name)) {
          in.transferTo(jar);
        }
      }
    }
    return bytes.toByteArray();
  }
}
