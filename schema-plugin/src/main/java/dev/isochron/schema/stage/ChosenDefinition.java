package dev.isochron.schema.stage;

import dev.isochron.database.stage.Checks;
import dev.isochron.database.stage.StageProperties;
import dev.isochron.schema.Definition;
import dev.isochron.schema.DefinitionKind;
import dev.isochron.schema.Definitions;
import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.definition.Surroundings;
import io.cdap.cdap.api.plugin.PluginConfigurer;
import io.cdap.cdap.etl.api.StageContext;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The definition that a stage's {@code schemas} and {@code schemaId} name. */
final class ChosenDefinition {
  private final Checks checks;
  private final boolean hasMacros;
  @Nullable private final Definition definition;

  /** What is wrong with them goes to the checks. */
  ChosenDefinition(StageProperties properties, Checks checks) {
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
  Optional<Layout> configure(PluginConfigurer configurer, Predicate<DefinitionKind> isWanted) {
    boolean mayNeedHive = definition == null ? hasMacros : definition.kind() == DefinitionKind.HIVE;
    Surroundings surroundings = StageSurroundings.registering(configurer, mayNeedHive);
    return definition != null && isWanted.test(definition.kind())
        ? load(surroundings)
        : Optional.empty();
  }

  /** In a run. Fails with every fault that the checks have gathered. */
  Layout load(StageContext context) {
    Optional<Layout> layout = load(StageSurroundings.of(context));
    checks.throwIfAny();
    return layout.orElseThrow(IllegalStateException::new);
  }

  /** Once it has been loaded. */
  DefinitionKind kind() {
    return Objects.requireNonNull(definition).kind();
  }

  private Optional<Layout> load(Surroundings surroundings) {
    return Optional.ofNullable(definition)
        .flatMap(chosen -> checks.attempt(() -> chosen.load(surroundings)));
  }
}
