package dev.isochron.database.stage.action;

import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.stage.setup.StageSetup;
import dev.isochron.database.stage.setup.StageValidator;
import dev.isochron.database.stage.setup.Vendor;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.action.Action;
import io.cdap.cdap.etl.api.action.ActionContext;
import java.util.Optional;

/** The action that creates, alters and drops tables. CDAP does not run it in a preview. */
public abstract class ManageTableAction extends Action {
  private final Vendor vendor;

  protected ManageTableAction(Vendor vendor) {
    this.vendor = vendor;
  }

  /** CDAP finds a plugin's properties by the type of its field, so the subclass holds it. */
  protected abstract ManageTableConfig config();

  /** Changes nothing. */
  @Override
  public final void configurePipeline(PipelineConfigurer configurer) {
    StageSetup setup = new StageSetup(config(), vendor);
    ManageTableRequest request = new ManageTableRequest(setup.properties());
    StageValidator.of(setup, configurer)
        .checkAction(
            database ->
                setup.properties().isComplete()
                    ? Optional.of(request.dryRun(new TableCatalog(database)))
                    : Optional.empty());
  }

  @Override
  public final void run(ActionContext context) {
    StageSetup setup = new StageSetup(config(), vendor);
    ManageTableRequest request = new ManageTableRequest(setup.properties());
    setup.run(
        context,
        database -> {
          request.execute(new TableCatalog(database));
          return true;
        });
  }
}
