package dev.isochron.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CdapLease;
import dev.isochron.cli.cdap.Cleanup;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.Pause;
import dev.isochron.fault.MessageText;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One run of a pipeline on a CDAP. */
public final class PipelineRun {
  private static final String WORKFLOW = "DataPipelineWorkflow";

  /** The statuses of a run that is over. */
  public static final Set<String> ENDED = Set.of("COMPLETED", "FAILED", "KILLED", "REJECTED");

  private static final Duration SILENCE_LIMIT = Duration.ofMinutes(1);
  static final Duration LOG_DELAY_LIMIT = Duration.ofSeconds(15);

  private final CdapClient cdap;
  private final Pipeline pipeline;
  private final RunArguments arguments;
  private final String id;
  private volatile String status = "PENDING";
  private long lastAnswer = System.nanoTime();

  private PipelineRun(CdapClient cdap, Pipeline pipeline, RunArguments arguments, String id) {
    this.cdap = cdap;
    this.pipeline = pipeline;
    this.arguments = arguments;
    this.id = id;
  }

  public static void deploy(CdapClient cdap, Pipeline pipeline, Consumer<String> notes) {
    ObjectNode deployment = new Preflight(cdap, notes).deployment(pipeline);
    CdapClient.Reply deployed =
        cdap.put(CdapClient.NAMESPACE + "apps/" + pipeline.name(), deployment);
    if (!deployed.isOk()) {
      throw new CliException(FailureCause.ofDeployment(deployed.body()));
    }
  }

  /** Starts a deployed pipeline. The cleanup stops the run if it has not ended by then. */
  public static PipelineRun start(
      CdapClient cdap, Pipeline pipeline, RunArguments arguments, Cleanup cleanup) {
    return start(cdap, pipeline, arguments, cleanup, Optional.empty());
  }

  /** With a lease, the embedded CDAP does the same if this process is killed. */
  public static PipelineRun start(
      CdapClient cdap,
      Pipeline pipeline,
      RunArguments arguments,
      Cleanup cleanup,
      Optional<CdapLease> lease) {
    lease.ifPresent(held -> held.cover(cdap, runsOf(pipeline)));
    ArrayNode programs = CdapClient.JSON.createArrayNode();
    programs
        .addObject()
        .put("appId", pipeline.name())
        .put("programType", "Workflow")
        .put("programId", WORKFLOW)
        .set("runtimeargs", arguments.publish(cdap, cleanup, lease));
    JsonNode started =
        cdap.post(CdapClient.NAMESPACE + "start", programs).orFail("start the run").json().path(0);
    if (!started.hasNonNull("runId")) {
      throw new CliException(
          "Could not start the run: " + MessageText.message(started.path("error").asText()));
    }
    PipelineRun run = new PipelineRun(cdap, pipeline, arguments, started.path("runId").asText());
    cleanup.add(run::stop);
    return run;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  /** Asks CDAP. The run's record appears a moment after the start, and a network may hiccup. */
  public boolean hasEnded() {
    try {
      status = cdap.get(path()).orFail("follow the run").json().path("status").asText();
      lastAnswer = System.nanoTime();
    } catch (CliException e) {
      if (System.nanoTime() - lastAnswer > SILENCE_LIMIT.toNanos()) {
        throw e;
      }
    }
    return ENDED.contains(status);
  }

  /** As {@link #hasEnded} last saw it. */
  public String status() {
    return status;
  }

  public boolean succeeded() {
    return status.equals("COMPLETED");
  }

  /** The sum of a stage's metric over this run, as far as CDAP has collected it. */
  public long metric(String stage, String name) {
    ObjectNode query = CdapClient.JSON.createObjectNode();
    ObjectNode sum = query.putObject("sum");
    sum.putObject("tags")
        .put("namespace", cdap.namespace())
        .put("app", pipeline.name())
        .put("workflow", WORKFLOW)
        .put("run", id);
    sum.putArray("metrics").add("user." + stage + "." + name);
    sum.putObject("timeRange").put("aggregate", "true");
    return cdap.post("metrics/query", query)
        .orFail("read the run's metrics")
        .json()
        .at("/sum/series/0/data/0/value")
        .asLong();
  }

  public String log() {
    return arguments.redact(cdap.get(path() + "/logs?escape=false").orFail("read the log").body());
  }

  /** Hides the run's secret arguments. */
  String redact(String text) {
    return arguments.redact(text);
  }

  /** The events of this level and above, as far as CDAP has collected them. */
  List<LogEntry> logEntries(String level) {
    return cdap.get(path() + "/logs?format=json&filter=" + CdapClient.escape("loglevel=" + level))
        .orFail("read the log")
        .json()
        .valueStream()
        .map(event -> new LogEntry(event.path("log")))
        .toList();
  }

  /** Why the run did not complete, in a sentence. */
  public String failureCause() {
    if (!status.equals("FAILED")) {
      return "The run was " + (status.equals("KILLED") ? "stopped." : "rejected by CDAP.");
    }
    // The log trails the status.
    Pause.until(() -> FailureCause.inLog(log()).isPresent(), LOG_DELAY_LIMIT);
    return FailureCause.inLog(log()).orElse("The run failed, and its log does not say why.");
  }

  public void stop() {
    if (!ENDED.contains(status)) {
      cdap.post(path() + "/stop");
    }
  }

  /** The run's place in CDAP's API. */
  public String path() {
    return runsOf(pipeline) + "/" + id;
  }

  private static String runsOf(Pipeline pipeline) {
    return CdapClient.NAMESPACE + "apps/" + pipeline.name() + "/workflows/" + WORKFLOW + "/runs";
  }
}
