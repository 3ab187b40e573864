package dev.isochron.database.stage.setup;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.metadata.Listing;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.format.DatabaseInputFormat;
import dev.isochron.database.stage.format.DatabaseOutputFormat;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.support.properties.StageProperties;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What one artifact adds to the common stages. */
public interface Vendor {
  /**
   * Reads the vendor's own connection properties. Empty if the address is invalid or a macro. A
   * user's connectionArguments and initQueries are added after these.
   */
  Optional<ConnectionSpec.Builder> connection(StageProperties properties);

  /** Changes the connection once the driver is known, and every property has been applied. */
  default void finish(
      ConnectionSpec.Builder connection, String driverClass, StageProperties properties) {}

  /** What lies between a connection and its tables, outermost first. */
  default List<Listing.Entry> levels() {
    return Collections.singletonList(Listing.Entry.SCHEMA);
  }

  /** Whether an action runs outside a transaction. */
  default boolean commitsEachStatement(StageProperties properties) {
    return false;
  }

  /** Reads the vendor's own source properties. */
  default void refine(ReadSpec read, StageProperties properties) {}

  /** Reads the vendor's own sink properties. */
  default UnaryOperator<WritePlan> writeOptions(StageProperties properties) {
    return UnaryOperator.identity();
  }

  default String driverPluginType(StageProperties properties) {
    return "jdbc";
  }

  /** The property of this vendor's stages that stands for a common one. */
  default String propertyFor(String commonName, StageProperties properties) {
    return commonName;
  }

  /** CDAP loads formats by name, so each artifact has its own, in a package only it exports. */
  Class<? extends DatabaseInputFormat> inputFormat();

  Class<? extends DatabaseOutputFormat> outputFormat();
}
