package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Prints a result in one format. */
interface RowPrinter {
  void begin(List<String> names);

  void row(List<JsonNode> values);

  void end();

  /** For a value that is not NULL. One that is nested is shown as JSON. */
  static String textOf(JsonNode value) {
    return value.isTextual() ? value.asText() : value.toString();
  }
}
