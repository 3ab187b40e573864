package dev.isochron.generic.stage;

import dev.isochron.database.stage.action.ManageTableAction;
import dev.isochron.database.stage.action.ManageTableConfig;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.etl.api.action.Action;
import javax.annotation.Nullable;

/** The {@code ManageTable} action. */
@Plugin(type = Action.PLUGIN_TYPE)
@Name("ManageTable")
@Description(
    "Creates, alters or drops a table in any JDBC database, with types that hold every value.")
public final class ManageTable extends ManageTableAction {
  private final Config config;

  public ManageTable(Config config) {
    super(new GenericVendor());
    this.config = config;
  }

  @Override
  protected ManageTableConfig config() {
    return config;
  }

  /** CDAP offers the connection's properties as the stage's own. */
  public static final class Config extends ManageTableConfig {
    @Description("The saved connection to use.")
    @Macro
    @Nullable
    GenericConnectionConfig connection;
  }
}
