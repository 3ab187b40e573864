package dev.isochron.generic.stage;

import dev.isochron.database.stage.action.DatabasePostAction;
import dev.isochron.database.stage.action.PostActionConfig;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.etl.api.batch.PostAction;

/** The {@code DatabaseQuery} post-action, another name for {@code Database}. */
@Plugin(type = PostAction.PLUGIN_TYPE)
@Name("DatabaseQuery")
@Description("Runs SQL on any JDBC database when a run has ended.")
public final class GenericQueryPostAction extends DatabasePostAction {
  private final GenericPostAction.Config config;

  public GenericQueryPostAction(GenericPostAction.Config config) {
    super(new GenericVendor());
    this.config = config;
  }

  @Override
  protected PostActionConfig config() {
    return config;
  }
}
