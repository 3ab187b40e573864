package dev.isochron.dataset.recipe;

import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.etl.api.lineage.field.FieldOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The directives of a {@code DateTime} stage, in order. */
public final class Recipe {
  private final List<Directive> directives;

  private Recipe(List<Directive> directives) {
    this.directives = directives;
  }

  /** Throws a {@link FaultException} with a fault for every bad line. */
  public static Recipe parse(String text) {
    List<Directive> directives = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    String[] lines = text.split("\\R", -1);
    for (int i = 0; i < lines.length; i++) {
      try {
        // Wrangler begins the recipes that it exports with a #pragma.
        List<String> words =
            lines[i].trim().startsWith("#")
                ? Collections.emptyList()
                : DirectiveTokens.of(lines[i]);
        if (!words.isEmpty()) {
          directives.add(Directives.parse(i + 1, words));
        }
      } catch (BadLineException e) {
        faults.add(e.at(i + 1));
      }
    }
    if (directives.isEmpty() && faults.isEmpty()) {
      faults.add(
          Fault.of(
              "The recipe has no directive.",
              "Add one, such as: parse-as-date :created",
              DatasetProperty.RECIPE));
    }
    FaultException.throwIfAny(faults);
    return new Recipe(directives);
  }

  /** One operation for each directive. */
  public List<FieldOperation> lineage() {
    return directives.stream().map(Directive::lineage).collect(Collectors.toList());
  }

  /** Throws a {@link FaultException} with a fault for every line that does not suit the input. */
  public BoundRecipe bind(Schema input, ValueRules rules) {
    return new BoundRecipe(directives, input, rules);
  }
}
