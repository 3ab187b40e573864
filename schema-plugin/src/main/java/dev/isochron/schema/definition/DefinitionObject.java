package dev.isochron.schema.definition;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** An object in a definition. It notes which keys were asked for, to refuse the others. */
public final class DefinitionObject {
  private final ConfigObject object;
  private final KeyPath location;
  private final Set<String> known = new LinkedHashSet<>();

  DefinitionObject(ConfigObject object, KeyPath location) {
    this.object = object;
    this.location = location;
  }

  /** The same object as the root of a definition. Errors name it by this title. */
  public DefinitionObject titled(String title) {
    return new DefinitionObject(object, new KeyPath(title, "", object.origin().lineNumber()));
  }

  public Optional<DefinitionValue> optional(String key) {
    known.add(key);
    return Optional.ofNullable(object.get(key))
        .map(value -> new DefinitionValue(value, locationOf(key)))
        .filter(setting -> !setting.isNull());
  }

  public DefinitionValue required(String key) {
    return optional(key).orElseThrow(() -> locationOf(key).fault("It is missing.", "Add it."));
  }

  /** A missing key has its object's line. */
  public KeyPath locationOf(String key) {
    ConfigValue value = object.get(key);
    return location.below(key, value == null ? 0 : value.origin().lineNumber());
  }

  /** Fails for the keys that nobody has asked for: a misspelt one would be ignored in silence. */
  public void rejectOthers() {
    List<Fault> faults = new ArrayList<>();
    for (String key : new TreeSet<>(object.keySet())) {
      if (!known.contains(key)) {
        faults.addAll(
            locationOf(key)
                .fault("There is no such key here.", "Use only " + String.join(", ", known) + ".")
                .faults());
      }
    }
    FaultException.throwIfAny(faults);
  }
}
