package dev.isochron.database.stage.action;

import dev.isochron.database.stage.setup.Vendor;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.action.Action;
import io.cdap.cdap.etl.api.action.ActionContext;

/** The action of every database. CDAP does not run it in a preview. */
public abstract class DatabaseAction extends Action {
  private final Vendor vendor;

  protected DatabaseAction(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract ActionConfig config();

  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    new QueryRunner(config(), vendor).validate(configurer);
  }

  @Override
  public final void run(ActionContext context) {
    new QueryRunner(config(), vendor).run(context);
  }
}
