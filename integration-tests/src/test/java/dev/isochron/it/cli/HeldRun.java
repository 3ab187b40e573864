package dev.isochron.it.cli;

import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.it.pipelines.TestPipeline;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** A copy of one row, with a secret of its own, whose read waits until the test lets it go. */
final class HeldRun implements AutoCloseable {
  private final TestServer postgres = Product.POSTGRESQL.server();
  private final String target = postgres.table("v int");
  private final int lock = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
  private final String secret = UUID.randomUUID().toString().replace("-", "");
  private final Path pipeline;

  HeldRun(Path folder, String engine) throws IOException {
    String query = "SELECT 1 AS v FROM pg_advisory_xact_lock_shared(" + lock + ")";
    // The driver ignores the key's password, for want of a key. It travels as the account's does.
    String arguments = "sslpassword=${" + target + "}";
    pipeline =
        TestPipeline.of(
                source("in", postgres)
                    .with("importQuery", query)
                    .with("connectionArguments", arguments),
                sink("out", postgres, target).with("connectionArguments", arguments))
            .on(engine)
            .saveIn(folder);
    postgres.rows("SELECT pg_advisory_lock(" + lock + ")::text");
  }

  /** Returns once the read is waiting. */
  Launcher start(Map<String, String> environment, String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("run", pipeline.toString(), "--arg-env=" + target + "=SECRET"));
    arguments.addAll(List.of(options));
    Map<String, String> all = new HashMap<>(environment);
    all.put("SECRET", secret);
    Launcher run = new Launcher(pipeline.getParent(), all, arguments);
    String waiting = "pg_locks WHERE locktype = 'advisory' AND NOT granted AND objid = " + lock;
    Pause.until(
        () -> postgres.count(waiting) > 0 || !run.process().isAlive(), Duration.ofMinutes(3));
    assertThat(postgres.count(waiting)).as(run::output).isPositive();
    return run;
  }

  void release() {
    postgres.rows("SELECT pg_advisory_unlock(" + lock + ")");
  }

  long rowsCommitted() {
    return postgres.count(target);
  }

  String secret() {
    return secret;
  }

  /** It is also the description of the secret's key in the secure store. */
  String argument() {
    return target;
  }

  /** The API path of the pipeline's runs. */
  String runs() {
    String name = pipeline.getFileName().toString().replace(".json", "");
    return CdapClient.NAMESPACE + "apps/" + name + "/workflows/DataPipelineWorkflow/runs";
  }

  /** Those that hold the secret as it is, or in Base64 at any of its three alignments. */
  List<Path> filesWithTheSecret(Path home) throws IOException {
    List<String> forms = new ArrayList<>(List.of(secret));
    byte[] bytes = secret.getBytes(StandardCharsets.UTF_8);
    for (int shift = 0; shift < 3; shift++) {
      forms.add(Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, shift, shift + 27)));
    }
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        home,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (attributes.isRegularFile() && !isCodeOrALock(file) && holds(file, forms)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path removedMeanwhile, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
    return found;
  }

  /** Reading a lock file would free this JVM's lock on it. */
  private static boolean isCodeOrALock(Path file) {
    return file.toString().matches(".*(\\.jar|\\.class|lock)");
  }

  private static boolean holds(Path file, List<String> forms) throws IOException {
    try {
      String content = Files.readString(file, StandardCharsets.ISO_8859_1);
      return forms.stream().anyMatch(content::contains);
    } catch (NoSuchFileException removedMeanwhile) {
      return false;
    }
  }

  @Override
  public void close() {
    release();
  }
}
