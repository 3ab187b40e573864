package dev.isochron.generic.stage;

import dev.isochron.database.stage.sink.DatabaseSink;
import dev.isochron.database.stage.sink.SinkConfig;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Metadata;
import io.cdap.cdap.api.annotation.MetadataProperty;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.etl.api.batch.BatchSink;
import io.cdap.cdap.etl.api.connector.Connector;
import javax.annotation.Nullable;

/** The {@code Database} batch sink. */
@Plugin(type = BatchSink.PLUGIN_TYPE)
@Name("Database")
@Description("Writes rows to a table in any JDBC database, with every value exact.")
@Metadata(
    properties = @MetadataProperty(key = Connector.PLUGIN_TYPE, value = GenericConnector.NAME))
public final class GenericSink extends DatabaseSink {
  private final Config config;

  public GenericSink(Config config) {
    super(new GenericVendor());
    this.config = config;
  }

  @Override
  protected SinkConfig config() {
    return config;
  }

  /** CDAP offers the connection's properties as the stage's own. */
  public static final class Config extends SinkConfig {
    @Description("The saved connection to use.")
    @Macro
    @Nullable
    GenericConnectionConfig connection;

    @Description("Accepted and not needed: fields find their columns in any case.")
    @Macro
    @Nullable
    String columnNameCase;

    @Description("The fields to write, between commas. Unset, all of them.")
    @Macro
    @Nullable
    String columns;
  }
}
