package dev.isochron.database.stage.action;

import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.batch.BatchActionContext;
import io.cdap.cdap.etl.api.batch.PostAction;

/** The post-action of every database. CDAP does not run it in a preview. */
public abstract class DatabasePostAction extends PostAction {
  private enum RunCondition {
    SUCCESS,
    FAILURE,
    COMPLETION
  }

  private final Vendor vendor;

  protected DatabasePostAction(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract PostActionConfig config();

  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    QueryRunner step = new QueryRunner(config(), vendor);
    conditionOf(step);
    step.validate(configurer);
  }

  @Override
  public final void run(BatchActionContext context) {
    QueryRunner step = new QueryRunner(config(), vendor);
    RunCondition skipping = context.isSuccessful() ? RunCondition.FAILURE : RunCondition.SUCCESS;
    // With a bad condition, the step reports that and runs nothing.
    if (conditionOf(step) != skipping || !step.properties().knows(PropertyNames.RUN_CONDITION)) {
      step.run(context);
    }
  }

  private static RunCondition conditionOf(QueryRunner step) {
    return step.properties()
        .choice(PropertyNames.RUN_CONDITION, RunCondition.class)
        .orElse(RunCondition.SUCCESS);
  }
}
