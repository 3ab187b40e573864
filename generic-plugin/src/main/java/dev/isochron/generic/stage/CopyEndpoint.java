package dev.isochron.generic.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.stage.setup.StageSetup;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.driver.DriverRelease;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.plugin.PluginContext;
import java.beans.Introspector;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The source or the target of {@code CopyTables}. It holds the password, and goes to the tasks. */
final class CopyEndpoint implements Serializable {
  static final List<String> SIDES = Collections.unmodifiableList(Arrays.asList("source", "target"));
  private static final Duration RETRY_TIMEOUT = Duration.ofMinutes(1);

  private final String driverName;
  private final ConnectionSpec connection;

  private CopyEndpoint(String driverName, ConnectionSpec connection) {
    this.driverName = driverName;
    this.connection = connection;
  }

  static String driverProperty(String side) {
    return side + "JdbcPluginName";
  }

  /** Stages that name one driver share its id, which CDAP allows. */
  static String driverId(String driverName) {
    return "isochron.driver." + driverName;
  }

  /** Reads the side's properties as those of a {@code Database} stage: sourceUser as user. */
  static CopyEndpoint of(String side, Map<String, String> all, PluginContext plugins) {
    Map<String, String> own = new HashMap<>();
    all.forEach(
        (name, value) -> {
          if (name.startsWith(side)) {
            own.put(Introspector.decapitalize(name.substring(side.length())), value);
          }
        });
    StageProperties properties = new StageProperties(own, name -> false);
    StageSetup setup = new StageSetup(properties, new GenericVendor());
    FaultException.throwIfAny(
        properties.faults().stream()
            .map(fault -> fault.after("In the " + side + "'s connection:"))
            .collect(Collectors.toList()));
    String driverName =
        properties.text(PropertyNames.JDBC_PLUGIN_NAME).orElseThrow(IllegalStateException::new);
    String driverClass = plugins.loadPluginClass(driverId(driverName)).getName();
    return new CopyEndpoint(
        driverName, setup.connection().builder().retryTimeout(RETRY_TIMEOUT).through(driverClass));
  }

  /** The caller closes it. */
  DatabasePool pool(PluginContext plugins) {
    Class<?> driver = plugins.loadPluginClass(driverId(driverName));
    DriverRelease.arrange(driver);
    return new DatabasePool(connection, driver.getClassLoader());
  }
}
