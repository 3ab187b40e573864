package dev.isochron.database.stage.connector;

import dev.isochron.database.metadata.Listing;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.run.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A place in a connection's tree, such as {@code /shop/dbo/orders}. */
final class BrowsePath {
  /** A name may hold a slash, and a schema's may be empty. */
  private static final String EMPTY_NAME = "%";

  private final List<Listing.Entry> levels;
  private final List<String> names;

  private BrowsePath(List<Listing.Entry> levels, List<String> names) {
    this.levels = levels;
    this.names = names;
  }

  static BrowsePath parse(@Nullable String text, List<Listing.Entry> levels) {
    List<String> names =
        Stream.of(Objects.toString(text, "").split("/", -1))
            .filter(part -> !part.isEmpty())
            .map(
                part -> part.equals(EMPTY_NAME) ? "" : part.replace("%2F", "/").replace("%25", "%"))
            .collect(Collectors.toList());
    BrowsePath path = new BrowsePath(levels, names);
    if (names.size() > levels.size() + 1) {
      throw new IllegalArgumentException(
          "The path " + MessageText.value(text) + " is too long. " + path.remedy());
    }
    return path;
  }

  String remedy() {
    return "A table's path is "
        + levels.stream().map(level -> "/" + level).collect(Collectors.joining())
        + "/TABLE.";
  }

  BrowsePath child(String name) {
    List<String> longer = new ArrayList<>(names);
    longer.add(name);
    return new BrowsePath(levels, longer);
  }

  /** Not for the root. */
  BrowsePath parent() {
    return new BrowsePath(levels, names.subList(0, names.size() - 1));
  }

  /** Not for the root. */
  String lastName() {
    return names.get(names.size() - 1);
  }

  /** What this place holds; empty if that is tables, or if it is one. */
  Optional<Listing.Entry> nextLevel() {
    return names.size() < levels.size() ? Optional.of(levels.get(names.size())) : Optional.empty();
  }

  Optional<String> nameAt(Listing.Entry level) {
    int index = levels.indexOf(level);
    return index >= 0 && index < names.size()
        ? Optional.of(names.get(index)).filter(name -> !name.isEmpty())
        : Optional.empty();
  }

  boolean isTable() {
    return names.size() > levels.size();
  }

  /** The properties with which a source or a sink comes to this place. */
  Map<String, String> stageProperties() {
    Map<String, String> properties = new HashMap<>();
    nameAt(Listing.Entry.DATABASE).ifPresent(name -> properties.put(PropertyNames.DATABASE, name));
    if (isTable()) {
      // Studio lays these over what the stage already has.
      properties.put(PropertyNames.DB_SCHEMA_NAME, typedSchema().orElse(""));
      properties.put(PropertyNames.TABLE_NAME, typedTable());
      properties.put(
          PropertyNames.REFERENCE_NAME,
          Lineage.datasetName(
              names.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining("."))));
    }
    return properties;
  }

  Optional<String> typedSchema() {
    return nameAt(Listing.Entry.SCHEMA).map(BrowsePath::typed);
  }

  String typedTable() {
    return typed(lastName());
  }

  /** As a user would have to type it. */
  private static String typed(String name) {
    return name.matches("\\w+") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public String toString() {
    return names.stream()
        .map(name -> name.isEmpty() ? EMPTY_NAME : name.replace("%", "%25").replace("/", "%2F"))
        .collect(Collectors.joining("/", "/", ""));
  }
}
