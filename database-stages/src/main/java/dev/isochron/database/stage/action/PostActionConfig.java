package dev.isochron.database.stage.action;

import dev.isochron.fault.PropertyNames;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import javax.annotation.Nullable;

/** Declares a post-action's properties. */
public abstract class PostActionConfig extends ActionConfig {
  @Name(PropertyNames.RUN_CONDITION)
  @Description("After which runs to run: success (the default), failure or completion, for both.")
  @Macro
  @Nullable
  String runCondition;
}
