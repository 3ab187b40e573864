package dev.isochron.schema.definition;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.isochron.fault.FaultException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One value in a definition. No error quotes it, since it may be a secret. */
public final class DefinitionValue {
  private final ConfigValue value;
  private final KeyPath place;

  DefinitionValue(ConfigValue value, KeyPath place) {
    this.value = value;
    this.place = place;
  }

  public KeyPath place() {
    return place;
  }

  /** A number or a boolean counts as the text that it was written in. */
  public String text() {
    ConfigValueType type = type();
    if (type == ConfigValueType.LIST
        || type == ConfigValueType.OBJECT
        || type == ConfigValueType.NULL) {
      throw wrongType("text");
    }
    return value.atKey("value").getString("value");
  }

  public String name() {
    if (text().trim().isEmpty()) {
      throw place.fault("It is empty.", "Give it a value.");
    }
    return text();
  }

  public boolean flag() {
    if (!text().matches("true|false|yes|no|on|off")) {
      throw wrongType("true or false");
    }
    return text().matches("true|yes|on");
  }

  public int integer(int least) {
    if (text().matches("-?\\d{1,10}")) {
      long number = Long.parseLong(text());
      if (number >= least && number <= Integer.MAX_VALUE) {
        return (int) number;
      }
    }
    throw wrongType("a whole number from " + least + " to " + Integer.MAX_VALUE);
  }

  public List<DefinitionValue> list() {
    if (type() != ConfigValueType.LIST) {
      throw wrongType("a list in square brackets");
    }
    List<DefinitionValue> items = new ArrayList<>();
    for (ConfigValue item : (ConfigList) value) {
      items.add(
          new DefinitionValue(
              item, place.below("[" + items.size() + "]", item.origin().lineNumber())));
    }
    return items;
  }

  public List<DefinitionValue> filledList() {
    List<DefinitionValue> items = list();
    if (items.isEmpty()) {
      throw place.fault("The list is empty.", "Give it at least one item.");
    }
    return items;
  }

  /** From a list of name=value strings. */
  public Map<String, String> pairs() {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (DefinitionValue item : list()) {
      String[] pair =
          item.type() == ConfigValueType.STRING ? item.text().split("=", 2) : new String[0];
      if (pair.length < 2 || pair[0].trim().isEmpty()) {
        throw item.wrongType("\"name=value\", in quotes");
      }
      if (pairs.put(pair[0].trim(), pair[1].trim()) != null) {
        throw item.place.fault("An earlier item has the same name.", "Keep one of the two.");
      }
    }
    return pairs;
  }

  public DefinitionObject keys() {
    if (type() != ConfigValueType.OBJECT) {
      throw wrongType("an object in braces");
    }
    return new DefinitionObject((ConfigObject) value, place);
  }

  boolean isNull() {
    return type() == ConfigValueType.NULL;
  }

  private ConfigValueType type() {
    try {
      if (value instanceof ConfigObject) {
        // One that is merged with an unresolved value fails only when asked for its keys.
        Objects.requireNonNull(((ConfigObject) value).keySet());
      }
      return value.valueType();
    } catch (ConfigException.NotResolved e) {
      throw place.fault(
          "Its ${...} names no key of these definitions.",
          "Define that key in the same text: definitions cannot read the environment.");
    }
  }

  private FaultException wrongType(String wanted) {
    return place.fault("It must be " + wanted + ".", "Correct it.");
  }
}
