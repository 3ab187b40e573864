package dev.isochron.redshift.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.stage.format.DatabaseInputFormat;
import dev.isochron.database.stage.format.DatabaseOutputFormat;
import dev.isochron.database.stage.format.DatabaseSplit;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.support.properties.StageProperties;
import java.util.Optional;

/** What this artifact adds to the common stages. CDAP loads the nested classes by name. */
public final class RedshiftVendor implements Vendor {
  @Override
  public Optional<ConnectionSpec.Builder> connection(StageProperties properties) {
    return RedshiftConnectionConfig.read(properties);
  }

  @Override
  public Class<Input> inputFormat() {
    return Input.class;
  }

  @Override
  public Class<Output> outputFormat() {
    return Output.class;
  }

  public static final class Input extends DatabaseInputFormat {
    @Override
    protected DatabaseSplit newSplit() {
      return new Part();
    }
  }

  public static final class Part extends DatabaseSplit {}

  public static final class Output extends DatabaseOutputFormat {}
}
