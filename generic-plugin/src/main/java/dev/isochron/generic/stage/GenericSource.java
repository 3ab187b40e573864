package dev.isochron.generic.stage;

import dev.isochron.database.stage.source.DatabaseSource;
import dev.isochron.database.stage.source.SourceConfig;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Metadata;
import io.cdap.cdap.api.annotation.MetadataProperty;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.etl.api.batch.BatchSource;
import io.cdap.cdap.etl.api.connector.Connector;
import javax.annotation.Nullable;

/** The {@code Database} batch source. */
@Plugin(type = BatchSource.PLUGIN_TYPE)
@Name("Database")
@Description("Reads a table or a query from any JDBC database, with every value exact.")
@Metadata(
    properties = @MetadataProperty(key = Connector.PLUGIN_TYPE, value = GenericConnector.NAME))
public final class GenericSource extends DatabaseSource {
  private final Config config;

  public GenericSource(Config config) {
    super(new GenericVendor());
    this.config = config;
  }

  @Override
  protected SourceConfig config() {
    return config;
  }

  /** CDAP offers the connection's properties as the stage's own. */
  public static final class Config extends SourceConfig {
    @Description("The saved connection to use.")
    @Macro
    @Nullable
    GenericConnectionConfig connection;

    @Description("The case of the fields' names: No change (the default), UPPER or lower.")
    @Macro
    @Nullable
    String columnNameCase;

    @Description("A regular expression to replace in the fields' names.")
    @Macro
    @Nullable
    String patternToReplace;

    @Description("What replaces patternToReplace. Unset, nothing.")
    @Macro
    @Nullable
    String replaceWith;
  }
}
