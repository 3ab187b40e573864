package dev.isochron.it.pipelines;

import static dev.isochron.it.pipelines.TestPipeline.assertCategory;
import static dev.isochron.it.pipelines.TestStage.action;
import static dev.isochron.it.pipelines.TestStage.sink;
import static dev.isochron.it.pipelines.TestStage.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.pipeline.PipelineRun;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import org.junit.jupiter.api.Test;

/** How CDAP classifies failed runs. {@link UnfitValuesIT} has those that fail on their data. */
@InCdap
class ErrorCategoriesIT {
  private final TestServer postgres = Product.POSTGRESQL.server();

  @Test
  void aRefusedLoginIsAMatterOfAccess() {
    PipelineRun run =
        TestPipeline.of(
                source("in", postgres)
                    .with("importQuery", "SELECT 1 AS v")
                    .with("password", "${password}"),
                sink("out", postgres, postgres.table("v int")))
            .argument("password", "wrong-horse")
            .run();

    assertCategory(run, "Access-'in'", "USER");
    assertThat(run.failureCause()).endsWith("Check the user and the password.");
    assertThat(run.log())
        .contains("PSQLException (SQLSTATE 28P01", "at org.postgresql.")
        .doesNotContain("wrong-horse");
  }

  @Test
  void aFailedQueryIsClassifiedByItsCause() {
    TestPipeline pipeline = TestPipeline.of(action("step", postgres, "${sql}"));

    assertCategory(
        pipeline.argument("sql", "SELEKT").run(), "Plugin-'Configuration'-'step'", "USER");
    assertCategory(
        pipeline.argument("sql", "DO 'BEGIN RAISE disk_full; END'").run(),
        "Plugin-'Database'-'step'",
        "UNKNOWN");
    assertCategory(
        pipeline.argument("sql", "SELECT pg_terminate_backend(pg_backend_pid())").run(),
        "Networking-'step'",
        "SYSTEM");
  }
}
