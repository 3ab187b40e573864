package dev.isochron.cli.pipeline;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.fault.MessageText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Refuses the properties that our stages do not have, which CDAP would ignore in silence. */
public final class PropertyCheck {
  private PropertyCheck() {}

  /** It asks CDAP, which may have another release of the plugins than the command's. */
  public static void run(CdapClient cdap, Pipeline pipeline, Consumer<String> notes) {
    InstalledPlugins plugins = new InstalledPlugins(cdap);
    List<String> problems = new ArrayList<>();
    for (Stage stage : pipeline.stages()) {
      stage
          .ours()
          .flatMap(artifact -> stage.pluginAmong(plugins))
          .map(PropertyList::declaredBy)
          .ifPresent(
              known -> problems.addAll(problemsOf(stage, pipeline.wasStock(stage), known, notes)));
    }
    if (!problems.isEmpty()) {
      throw new CliException(String.join("\n", problems));
    }
  }

  static List<String> problemsOf(
      Stage stage, boolean wasStock, PropertyList known, Consumer<String> notes) {
    List<String> problems = new ArrayList<>();
    for (String name : stage.propertyNames()) {
      if (known.has(name)) {
        continue;
      }
      // Some release of a stock plugin may save a property that we have never met.
      if (wasStock && !known.isMisspelling(name)) {
        notes.accept(
            "Warning: Stage '%s' was saved with the property %s, which Isochron does not have and ignores."
                .formatted(stage.name(), MessageText.value(name)));
      } else {
        problems.add(
            "Stage '%s' %s Correct or remove it.".formatted(stage.name(), known.lacks(name)));
      }
    }
    return problems;
  }
}
