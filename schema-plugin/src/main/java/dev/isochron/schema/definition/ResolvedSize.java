package dev.isochron.schema.definition;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/**
 * An upper bound on the length of HOCON once its substitutions are made. The library has no limit
 * of its own, and a few lines that each repeat the one before can fill any heap.
 */
final class ResolvedSize {
  private static final Pattern SUBSTITUTION =
      Pattern.compile("\\$\\{\\??((?:\"[^\"]*+\"|[^\"}$])++)}");

  private final ConfigObject root;

  /**
   * How often the text substitutes each path. The implicit substitution of += only appends, so it
   * is not counted.
   */
  private final Map<List<String>, Long> written;

  private final IdentityHashMap<ConfigValue, Double> sizes = new IdentityHashMap<>();
  private final Set<ConfigValue> open = Collections.newSetFromMap(new IdentityHashMap<>());

  private ResolvedSize(ConfigObject root, String text) {
    this.root = root;
    this.written = substitutionsIn(text);
  }

  /** For the unresolved root that the text gave. */
  static double of(ConfigObject root, String text) {
    return new ResolvedSize(root, text).sizeOf(root);
  }

  private double sizeOf(ConfigValue value) {
    Double known = sizes.get(value);
    if (known != null) {
      return known;
    }
    open.add(value);
    double size =
        childrenOf(value)
            .map(
                children ->
                    children.entrySet().stream()
                        .mapToDouble(child -> child.getKey().length() + sizeOf(child.getValue()))
                        .sum())
            .orElseGet(() -> sizeOfText(value.render(ConfigRenderOptions.concise())));
    open.remove(value);
    sizes.put(value, size);
    return size;
  }

  private double sizeOfText(String text) {
    double size = text.length();
    long doublings = 0;
    for (Map.Entry<List<String>, Long> use : substitutionsIn(text).entrySet()) {
      ConfigValue target = nearest(use.getKey());
      if (target != null && open.contains(target)) {
        // It stands for an earlier value of the same key.
        doublings += Math.min(use.getValue(), written.getOrDefault(use.getKey(), 0L));
      } else if (target != null) {
        size += use.getValue() * sizeOf(target);
      }
    }
    return size * Math.pow(2, (double) doublings);
  }

  /** The value at the path, or the unresolved one that will hold it. Null if there is none. */
  @Nullable
  private ConfigValue nearest(List<String> path) {
    ConfigValue value = root;
    for (String key : path) {
      Optional<ConfigObject> children = childrenOf(value);
      if (!children.isPresent()) {
        break;
      }
      value = children.get().get(key);
      if (value == null) {
        return null;
      }
    }
    return value;
  }

  private static Optional<ConfigObject> childrenOf(ConfigValue value) {
    try {
      return value instanceof ConfigObject && !((ConfigObject) value).isEmpty()
          ? Optional.of((ConfigObject) value)
          : Optional.empty();
    } catch (ConfigException.NotResolved e) {
      return Optional.empty();
    }
  }

  private static Map<List<String>, Long> substitutionsIn(String text) {
    Map<List<String>, Long> counts = new HashMap<>();
    Matcher found = SUBSTITUTION.matcher(text);
    while (found.find()) {
      pathOf(found.group(1)).ifPresent(path -> counts.merge(path, 1L, Long::sum));
    }
    return counts;
  }

  /** Empty for what only looks like a substitution, inside quotes. */
  private static Optional<List<String>> pathOf(String expression) {
    try {
      return Optional.of(ConfigUtil.splitPath(expression));
    } catch (ConfigException e) {
      return Optional.empty();
    }
  }
}
