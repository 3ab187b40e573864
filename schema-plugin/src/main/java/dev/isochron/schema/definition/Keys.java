package dev.isochron.schema.definition;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** An object in a definition. It notes which keys were asked for, to refuse the others. */
public final class Keys {
  private final ConfigObject object;
  private final Place place;
  private final Set<String> known = new LinkedHashSet<>();

  Keys(ConfigObject object, Place place) {
    this.object = object;
    this.place = place;
  }

  /** The same object as a whole definition, which errors call by this title. */
  public Keys titled(String title) {
    return new Keys(object, new Place(title, "", object.origin().lineNumber()));
  }

  public Optional<Setting> optional(String key) {
    known.add(key);
    return Optional.ofNullable(object.get(key))
        .map(value -> new Setting(value, placeOf(key)))
        .filter(setting -> !setting.isNull());
  }

  public Setting required(String key) {
    return optional(key).orElseThrow(() -> placeOf(key).fault("It is missing.", "Add it."));
  }

  /** A missing key has its object's line. */
  public Place placeOf(String key) {
    ConfigValue value = object.get(key);
    return place.below(key, value == null ? 0 : value.origin().lineNumber());
  }

  /** Fails for the keys that nobody has asked for: a misspelt one would be ignored in silence. */
  public void rejectOthers() {
    List<Fault> faults = new ArrayList<>();
    for (String key : new TreeSet<>(object.keySet())) {
      if (!known.contains(key)) {
        faults.addAll(
            placeOf(key)
                .fault("There is no such key here.", "Use only " + String.join(", ", known) + ".")
                .faults());
      }
    }
    FaultException.throwIfAny(faults);
  }
}
