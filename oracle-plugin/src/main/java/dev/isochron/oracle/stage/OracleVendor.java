package dev.isochron.oracle.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Isolation;
import dev.isochron.database.stage.format.DatabaseInputFormat;
import dev.isochron.database.stage.format.DatabaseOutputFormat;
import dev.isochron.database.stage.format.DatabaseSplit;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import java.util.Optional;

/** What this artifact adds to the common stages. CDAP loads the nested classes by name. */
public final class OracleVendor implements Vendor {
  @Override
  public Optional<ConnectionSpec.Builder> connection(StageProperties properties) {
    return OracleConnectionConfig.read(properties);
  }

  /** Studio saves SERIALIZABLE beside any role, and the server refuses it to these. */
  @Override
  public void finish(
      ConnectionSpec.Builder connection, String driverClass, StageProperties properties) {
    if (OracleConnectionConfig.role(properties).isPresent()) {
      connection.isolation(Isolation.TRANSACTION_READ_COMMITTED);
    }
  }

  @Override
  public String propertyFor(String commonName, StageProperties properties) {
    boolean isAddress =
        commonName.equals(PropertyNames.HOST) || commonName.equals(PropertyNames.PORT);
    return isAddress && OracleConnectionConfig.isTns(properties)
        ? PropertyNames.DATABASE
        : commonName;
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
