package dev.isochron.schema.stage;

import dev.isochron.schema.Definition;
import dev.isochron.schema.DefinitionKind;
import dev.isochron.schema.Definitions;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaEnvironment;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.support.properties.StageChecks;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.plugin.PluginConfigurer;
import io.cdap.cdap.etl.api.StageContext;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The definition that a stage's {@code schemas} and {@code schemaId} name. */
final class ChosenDefinition {
  private final StageChecks checks;
  private final boolean hasMacros;
  @Nullable private final Definition definition;

  /** Faults in those properties are added to {@code checks}. */
  ChosenDefinition(StageProperties properties, StageChecks checks) {
    this.checks = checks;
    hasMacros =
        properties.isMacro(SchemaProperty.SCHEMAS) || properties.isMacro(SchemaProperty.SCHEMA_ID);
    Optional<String> id = properties.required(SchemaProperty.SCHEMA_ID);
    // Untrimmed, so that its lines keep their numbers.
    definition =
        properties
            .required(SchemaProperty.SCHEMAS)
            .flatMap(trimmed -> properties.exactText(SchemaProperty.SCHEMAS))
            .flatMap(text -> checks.attempt(() -> Definitions.parse(text)))
            .flatMap(all -> id.flatMap(wanted -> checks.attempt(() -> all.get(wanted))))
            .orElse(null);
  }

  /** Registers what a run will need, and loads the schema if that is wanted before a run. */
  Optional<ResolvedSchema> configure(
      PluginConfigurer configurer, Predicate<DefinitionKind> isWanted) {
    boolean mayNeedHive = definition == null ? hasMacros : definition.kind() == DefinitionKind.HIVE;
    SchemaEnvironment environment = StageEnvironment.registering(configurer, mayNeedHive);
    return definition != null && isWanted.test(definition.kind())
        ? load(environment)
        : Optional.empty();
  }

  /** In a run. Fails with every fault that the checks have gathered. */
  ResolvedSchema load(StageContext context) {
    Optional<ResolvedSchema> resolved = load(StageEnvironment.of(context));
    checks.throwIfAny();
    return resolved.orElseThrow(IllegalStateException::new);
  }

  /** Call only after a successful load. */
  DefinitionKind kind() {
    return Objects.requireNonNull(definition).kind();
  }

  private Optional<ResolvedSchema> load(SchemaEnvironment environment) {
    return Optional.ofNullable(definition)
        .flatMap(chosen -> checks.attempt(() -> chosen.load(environment)));
  }
}
