package dev.isochron.database.stage;

import dev.isochron.database.connect.ConnectionSpec;
import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.write.Script;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What actions and post-actions both do. */
final class QueryStep {
  private final StageSetup setup;
  private final String sql;
  private final String typedSql;

  QueryStep(ActionConfig config, Vendor vendor) {
    setup = new StageSetup(config, vendor);
    sql = setup.properties().required(PropertyNames.QUERY).orElse("");
    typedSql = config.getRawProperties().getProperties().getOrDefault(PropertyNames.QUERY, "");
  }

  StageProperties properties() {
    return setup.properties();
  }

  /**
   * Never sends the query. A deployment does not connect: an earlier step may make the database.
   */
  void validate(PipelineConfigurer configurer) {
    new Validation(setup, configurer.getStageConfigurer().getFailureCollector())
        .check(
            configurer,
            StageSetup.DRIVER_ID,
            Validation.isForStudio(),
            database -> Optional.empty());
  }

  void run(StageContext context) {
    if (setup.connection().isKnown()) {
      ConnectionSpec.Builder connection = setup.connection().builder();
      Dialect.forUrl(connection.url()).scripts().driverProperties().forEach(connection::property);
      connection.autoCommit(setup.vendor().commitsEachStatement(properties()));
    }
    Map<String, String> arguments = new HashMap<>();
    context.getArguments().forEach(each -> arguments.put(each.getKey(), each.getValue()));
    Script script = new Script(sql, SecureMacros.reach(typedSql, arguments));
    context.getMetrics().countLong("rows.changed", setup.run(context, script::run));
  }
}
