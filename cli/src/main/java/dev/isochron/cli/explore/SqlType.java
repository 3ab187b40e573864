package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A DuckDB type. Its driver hands over dates in the JVM's zone and calendar, and nested decimals as
 * doubles, so every single value is fetched as text, and given its meaning here.
 *
 * @param name STRUCT, MAP, LIST or the name of a simple type
 * @param parts a struct's members, a map's key and value, or a list's element
 */
record SqlType(String name, List<Member> parts) {
  private static final Pattern NUMBER_TYPE =
      Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL");
  private static final Pattern FINITE = Pattern.compile("-?[\\d.].*");
  private static final Pattern DATED =
      Pattern.compile("(\\d+)(-\\d\\d-\\d\\d)( \\(BC\\))?(?: ([\\d:.]+)(\\+00)?)?");
  private static final Pattern BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})|(.)", Pattern.DOTALL);
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  record Member(String name, SqlType type) {}

  /** From a type in the JSON of DuckDB's parser. Its driver gives only a type's name. */
  static SqlType of(JsonNode type) {
    String id = type.path("id").asText();
    JsonNode details = type.path("type_info");
    return switch (id) {
      case "LIST", "ARRAY" ->
          new SqlType("LIST", List.of(new Member("", of(details.path("child_type")))));
      case "MAP" -> new SqlType(id, of(details.path("child_type")).parts());
      case "STRUCT" -> new SqlType(id, members(details.path("child_types")));
      default -> new SqlType(id, List.of());
    };
  }

  /** A row such as (1, 2) has members with no names. */
  private static List<Member> members(JsonNode children) {
    List<Member> members = new ArrayList<>();
    for (JsonNode child : children) {
      String name = child.path("first").asText("");
      members.add(
          new Member(name.isEmpty() ? "v" + (members.size() + 1) : name, of(child.path("second"))));
    }
    return members;
  }

  boolean isNested() {
    return !parts.isEmpty();
  }

  /** The type of the same shape, with text for every single value. */
  String asText() {
    return switch (name) {
      case "STRUCT" ->
          "STRUCT("
              + Sql.list(parts, part -> Sql.name(part.name()) + " " + part.type().asText())
              + ")";
      case "MAP" -> "MAP(VARCHAR, " + parts.get(1).type().asText() + ")";
      case "LIST" -> parts.get(0).type().asText() + "[]";
      default -> "VARCHAR";
    };
  }

  /** From the JSON of a value of {@link #asText}. */
  JsonNode restore(JsonNode value) {
    if (value.isNull()) {
      return value;
    }
    if (name.equals("LIST")) {
      return NODES
          .arrayNode()
          .addAll(value.valueStream().map(parts.get(0).type()::restore).toList());
    }
    if (!isNested()) {
      return single(value.asText());
    }
    ObjectNode object = NODES.objectNode();
    if (name.equals("MAP")) {
      value.forEachEntry(
          (key, each) ->
              object.set(parts.get(0).type().spell(key), parts.get(1).type().restore(each)));
    } else {
      parts.forEach(part -> object.set(part.name(), part.type().restore(value.path(part.name()))));
    }
    return object;
  }

  private JsonNode single(String text) {
    if (name.equals("BOOLEAN")) {
      return NODES.booleanNode(Boolean.parseBoolean(text));
    }
    return NUMBER_TYPE.matcher(name).matches() && FINITE.matcher(text).matches()
        // Keeps DuckDB's digits, which a Java number might print differently.
        ? NODES.rawValueNode(new RawValue(spell(text)))
        : NODES.textNode(spell(text));
  }

  private String spell(String text) {
    if (name.equals("BLOB")) {
      return BYTE.matcher(text)
          .replaceAll(
              found ->
                  found.group(1) != null
                      ? found.group(1).toLowerCase(Locale.ROOT)
                      : "%02x".formatted((int) found.group(2).charAt(0)));
    }
    if (name.equals("DECIMAL")) {
      return text.replaceFirst("^(-?)\\.", "$10.");
    }
    Matcher dated = DATED.matcher(text);
    return (name.equals("DATE") || name.startsWith("TIMESTAMP")) && dated.matches()
        ? iso(dated)
        : text;
  }

  private static String iso(Matcher dated) {
    int year = Integer.parseInt(dated.group(1));
    String date =
        LocalDate.of(dated.group(3) == null ? year : 1 - year, 1, 1)
            .toString()
            .replaceFirst("-01-01$", dated.group(2));
    return date
        + (dated.group(4) == null ? "" : "T" + dated.group(4))
        + (dated.group(5) == null ? "" : "Z");
  }
}
