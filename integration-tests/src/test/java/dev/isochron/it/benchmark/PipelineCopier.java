package dev.isochron.it.benchmark;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.EmbeddedCdap;
import dev.isochron.cli.cdap.Home;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.Installer;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.cli.pipeline.RunArguments;
import dev.isochron.it.pipelines.TestStage;
import dev.isochron.it.servers.AtExit;
import dev.isochron.it.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Copies by a pipeline, in a real CDAP that is started as the CLI starts it. */
final class PipelineCopier {
  private static final String OTHER_ARTIFACT = "to-compare";
  private static final long POLL_MILLIS = 100;

  private final EmbeddedCdap process;
  private final CdapClient client;
  private int pipelines;

  PipelineCopier(List<String> jvmOptions) throws IOException {
    Home home = Home.open(Programs.scratch("cdap"));
    process =
        EmbeddedCdap.launch(
            Installation.current(), home, home.tryLock().orElseThrow(), jvmOptions, 0);
    AtExit.run(process);
    client = process.awaitReady();
    Installer.equip(client, Installation.current());
  }

  long pid() {
    return process.process().pid();
  }

  void installOther(Path jar) throws IOException {
    Map<String, String> headers =
        Map.of(
            "Artifact-Version",
            "1.0.0",
            "Artifact-Extends",
            "system:cdap-data-pipeline[6.11.0,7.0.0)");
    client
        .upload(
            CdapClient.NAMESPACE + "artifacts/" + OTHER_ARTIFACT, Files.readAllBytes(jar), headers)
        .orFail("install " + jar);
  }

  /** The time runs from the request to start until CDAP says that the run has ended. */
  Copy.Timed prepare(Contender contender, Copy copy) throws IOException {
    return prepare(contender, json(contender, copy));
  }

  /** For a chain of our own stages. */
  Copy.Timed prepare(TestStage... chain) throws IOException {
    return prepare(Contender.ATOMIC, json(Contender.ATOMIC, chain));
  }

  private Copy.Timed prepare(Contender contender, ObjectNode json) throws IOException {
    Pipeline pipeline = PipelineFile.of("benchmark", json.toString());
    if (contender.isOurs()) {
      pipeline.useOurArtifacts(Installation.version());
    }
    PipelineRun.deploy(client, pipeline, note -> {});
    RunArguments arguments = new RunArguments();
    if (contender == Contender.UNCOUNTED) {
      arguments.add("system.metrics.enabled", "false");
    }
    return () -> {
      try (Cleanup cleanup = new Cleanup()) {
        PipelineRun run = PipelineRun.start(client, pipeline, arguments, cleanup);
        while (!run.hasEnded()) {
          Thread.sleep(POLL_MILLIS);
        }
        if (!run.succeeded()) {
          throw new IllegalStateException(contender.title + " failed: " + run.failureCause());
        }
      }
    };
  }

  /** The source has only properties that CDAP's own plugins have too. */
  private ObjectNode json(Contender contender, Copy copy) {
    TestStage source =
        TestStage.source("source", copy.server())
            .with("referenceName", "source")
            .with("importQuery", "SELECT * FROM " + copy.source() + " WHERE $CONDITIONS")
            .with("boundingQuery", "SELECT MIN(id), MAX(id) FROM " + copy.source())
            .with("splitBy", "id")
            .with("numSplits", Integer.toString(Copy.SPLITS));
    TestStage sink =
        TestStage.sink("sink", copy.server(), copy.target()).with("referenceName", "sink");
    contender.sinkProperties().forEach(sink::with);
    return json(contender, source, sink);
  }

  private ObjectNode json(Contender contender, TestStage... chain) {
    ObjectNode json = CdapClient.JSON.createObjectNode().put("name", "benchmark" + ++pipelines);
    ObjectNode config =
        json.putObject("config")
            .put("engine", "spark")
            .put("processTimingEnabled", false)
            .put("stageLoggingEnabled", false);
    for (TestStage stage : chain) {
      ObjectNode stageJson = stage.toJson();
      if (!contender.isOurs()) {
        stageJson.withObjectProperty("plugin").putObject("artifact").put("name", OTHER_ARTIFACT);
      }
      config.withArrayProperty("stages").add(stageJson);
    }
    ArrayNode connections = config.putArray("connections");
    for (int i = 1; i < chain.length; i++) {
      connections.addObject().put("from", chain[i - 1].name()).put("to", chain[i].name());
    }
    return json;
  }
}
