package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** Asks DuckDB for the structure of a type, of which its driver gives only the name. */
final class SqlTypes {
  private SqlTypes() {}

  /** From a type in the JSON of DuckDB's own parser. */
  static SqlType of(JsonNode type) {
    String id = type.path("id").asText();
    JsonNode details = type.path("type_info");
    return switch (id) {
      case "LIST", "ARRAY" ->
          new SqlType("LIST", List.of(new SqlType.Member("", of(details.path("child_type")))));
      case "MAP" -> new SqlType(id, of(details.path("child_type")).parts());
      case "STRUCT" -> new SqlType(id, members(details.path("child_types")));
      default -> new SqlType(id, List.of());
    };
  }

  /** A row such as (1, 2) has members with no names. */
  private static List<SqlType.Member> members(JsonNode children) {
    List<SqlType.Member> members = new ArrayList<>();
    for (JsonNode child : children) {
      String name = child.path("first").asText("");
      members.add(
          new SqlType.Member(
              name.isEmpty() ? "v" + (members.size() + 1) : name, of(child.path("second"))));
    }
    return members;
  }
}
