package dev.isochron.dataset.explore;

import io.cdap.cdap.api.Config;
import io.cdap.cdap.api.app.AbstractApplication;
import io.cdap.cdap.api.workflow.AbstractWorkflow;

/**
 * What {@code isochron explore} runs inside the embedded CDAP, whose API gives neither partitions
 * nor rows. The CLI packs it; it is no part of the artifact that operators install.
 */
public final class ExploreApplication extends AbstractApplication<Config> {
  @Override
  public void configure() {
    setDescription("Hands partitions and rows to isochron explore.");
    addWorkflow(new ExportWorkflow());
  }

  /** A workflow, because no other kind of program can have several runs at once. */
  public static final class ExportWorkflow extends AbstractWorkflow {
    @Override
    protected void configure() {
      setName(Exports.WORKFLOW);
      addAction(new ExportAction());
    }
  }
}
