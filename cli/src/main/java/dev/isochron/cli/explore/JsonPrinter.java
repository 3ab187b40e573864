package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import java.io.PrintWriter;
import java.util.List;

/** A JSON array, with one object on each line. */
final class JsonPrinter implements RowPrinter {
  private final PrintWriter out;
  private List<String> names = List.of();
  private boolean hasRows;

  JsonPrinter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void begin(List<String> columns) {
    names = columns;
    out.print("[");
  }

  @Override
  public void row(List<JsonNode> values) {
    ObjectNode row = CdapClient.JSON.createObjectNode();
    for (int i = 0; i < names.size(); i++) {
      row.set(names.get(i), values.get(i));
    }
    out.print((hasRows ? ",\n" : "\n") + row);
    hasRows = true;
  }

  @Override
  public void end() {
    out.print(hasRows ? "\n]\n" : "]\n");
    out.flush();
  }
}
