package dev.isochron.dataset.stage;

import dev.isochron.dataset.recipe.BoundRecipe;
import dev.isochron.dataset.recipe.Recipe;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.RuleProperties;
import dev.isochron.support.properties.StageChecks;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.RunFailure;
import dev.isochron.support.source.ValueMetrics;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.annotation.Description;
import io.cdap.cdap.api.annotation.Macro;
import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.plugin.PluginConfig;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.InvalidEntry;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.StageSubmitterContext;
import io.cdap.cdap.etl.api.Transform;
import io.cdap.cdap.etl.api.TransformContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** The {@code DateTime} transform. */
@Plugin(type = Transform.PLUGIN_TYPE)
@Name("DateTime")
@Description("Parses, converts, subtracts and formats dates and times, by a recipe of directives.")
public final class DateTimeTransform extends Transform<StructuredRecord, StructuredRecord> {
  private static final int INVALID_VALUE_CODE = 1;

  private final Config config;
  private final Map<Schema, BoundRecipe> bySchema = new HashMap<>();
  private final ValueMetrics valueMetrics = new ValueMetrics();
  private ValueRules rules = ValueRules.DEFAULT;
  @Nullable private Recipe recipe;

  public DateTimeTransform(Config config) {
    this.config = config;
  }

  private StageChecks readProperties(StageProperties properties) {
    StageChecks checks = new StageChecks(properties);
    rules =
        ValueRules.DEFAULT
            .with(RuleProperties.onInvalidValue(properties))
            .with(RuleProperties.onPrecisionLoss(properties));
    // Untrimmed, so that its lines keep their numbers.
    recipe =
        properties
            .required(DatasetProperty.RECIPE)
            .flatMap(trimmed -> properties.exactText(DatasetProperty.RECIPE))
            .flatMap(text -> checks.attempt(() -> Recipe.parse(text)))
            .orElse(null);
    return checks;
  }

  private Optional<Schema> outputOf(@Nullable Schema input, StageChecks checks) {
    return recipe == null || input == null
        ? Optional.empty()
        : checks.attempt(() -> boundTo(input).output());
  }

  private BoundRecipe boundTo(Schema input) {
    return bySchema.computeIfAbsent(
        input, schema -> Objects.requireNonNull(recipe).bind(schema, rules));
  }

  @Override
  public void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    StageProperties properties = StageProperties.of(config);
    StageChecks checks = readProperties(properties);
    Optional<Schema> output = outputOf(stage.getInputSchema(), checks);
    checks.reportTo(stage.getFailureCollector());
    // The policy decides which fields are nullable.
    stage.setOutputSchema(
        properties.knows(PropertyNames.ON_INVALID_VALUE) ? output.orElse(null) : null);
    stage.setErrorSchema(stage.getInputSchema());
  }

  @Override
  public void prepareRun(StageSubmitterContext context) {
    StageChecks checks = readProperties(StageProperties.of(config));
    Optional<Schema> output = outputOf(context.getInputSchema(), checks);
    try {
      checks.throwIfAny();
    } catch (FaultException e) {
      throw RunFailure.report(context.getStageName(), e);
    }
    // CDAP refuses an operation on a field that it has not seen.
    if (output.isPresent()) {
      context.record(Objects.requireNonNull(recipe).lineage());
    }
  }

  @Override
  public void initialize(TransformContext context) throws Exception {
    super.initialize(context);
    readProperties(StageProperties.of(config)).throwIfAny();
  }

  @Override
  public void transform(StructuredRecord input, Emitter<StructuredRecord> emitter)
      throws IOException {
    StructuredRecord output;
    try {
      output = boundTo(input.getSchema()).apply(input, valueMetrics);
    } catch (FaultException e) {
      Fault fault = e.faults().get(0);
      boolean isInvalidValue =
          fault.category() == Category.DATA
              && !fault.properties().contains(PropertyNames.ON_PRECISION_LOSS);
      if (rules.onInvalidValue() != ValueRules.OnInvalidValue.ERROR || !isInvalidValue) {
        throw RunFailure.reportInTask(getContext().getStageName(), e);
      }
      emitter.emitError(new InvalidEntry<>(INVALID_VALUE_CODE, fault.problem(), input));
      return;
    } finally {
      valueMetrics.reportTo(getContext().getMetrics());
    }
    emitter.emit(output);
  }

  @Override
  public void destroy() {
    valueMetrics.logInvalid();
  }

  /** The properties. */
  public static final class Config extends PluginConfig {
    @Name(DatasetProperty.RECIPE)
    @Description("The directives, one a line.")
    @Macro
    @Nullable
    String recipe;

    @Name(PropertyNames.ON_INVALID_VALUE)
    @Description("For a value that a directive cannot take: fail (the default), null or error.")
    @Macro
    @Nullable
    String onInvalidValue;

    @Name(PropertyNames.ON_PRECISION_LOSS)
    @Description("For digits below a microsecond: fail (the default), or micros to drop them.")
    @Macro
    @Nullable
    String onPrecisionLoss;
  }
}
