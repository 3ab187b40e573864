package dev.isochron.cli.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.CliException;
import dev.isochron.fault.MessageText;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.duckdb.DuckDBDriver;

/** A DuckDB in memory, which loads no extension and opens no file outside its own folder. */
final class QueryEngine implements AutoCloseable {
  private final Connection connection;

  QueryEngine(Path folder) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("temp_directory", folder.resolve("spill").toString());
    settings.setProperty("jdbc_stream_results", "true");
    connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
    execute("SET TimeZone = 'UTC'");
    execute("SET Calendar = 'gregorian'");
    execute("SET allowed_directories = [" + Sql.text(folder.toString()) + "]");
    execute("SET enable_external_access = false");
    execute("SET lock_configuration = true");
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The tables that it names, as it spells them. Refuses anything but one query. */
  Set<String> tablesIn(String query) throws SQLException, IOException {
    JsonNode parsed = parse(query);
    if (parsed.path("error_type").asText().equals("parser")) {
      throw new CliException(
          "The query is not valid: " + MessageText.message(parsed.path("error_message").asText()));
    }
    if (parsed.path("statements").size() != 1) {
      throw new CliException("explore takes one SELECT, and changes nothing.");
    }
    return new TreeSet<>(parsed.findValuesAsText("table_name"));
  }

  private JsonNode parse(String sql) throws SQLException, IOException {
    try (Statement statement = connection.createStatement();
        ResultSet json =
            statement.executeQuery("SELECT json_serialize_sql(" + Sql.text(sql) + ")::VARCHAR")) {
      json.next();
      return CdapClient.JSON.readTree(json.getString(1));
    }
  }

  void print(String query, RowPrinter printer) throws SQLException, IOException {
    // The whole result first, so that an error cannot follow rows. It can spill to disk.
    execute("CREATE TEMPORARY TABLE \"the result\" AS FROM query(" + Sql.text(query) + ")");
    List<String> names = new ArrayList<>();
    List<SqlType> types = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (Map.Entry<String, String> column : describeResult().entrySet()) {
      SqlType type = SqlType.of(parse("SELECT NULL::" + column.getValue()).findPath("cast_type"));
      names.add(column.getKey());
      types.add(type);
      String text = Sql.name(column.getKey()) + "::" + type.asText();
      values.add(type.isNested() ? "to_json(" + text + ")::VARCHAR" : text);
    }
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT " + String.join(", ", values) + " FROM \"the result\"")) {
      printer.begin(names);
      while (rows.next()) {
        printer.row(rowOf(rows, types));
      }
      printer.end();
    }
  }

  private Map<String, String> describeResult() throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet columns = statement.executeQuery("DESCRIBE \"the result\"")) {
      while (columns.next()) {
        types.put(columns.getString("column_name"), columns.getString("column_type"));
      }
    }
    return types;
  }

  private static List<JsonNode> rowOf(ResultSet row, List<SqlType> types)
      throws SQLException, IOException {
    List<JsonNode> values = new ArrayList<>();
    for (SqlType type : types) {
      String text = row.getString(values.size() + 1);
      if (text == null) {
        values.add(NullNode.getInstance());
      } else {
        values.add(
            type.restore(
                type.isNested() ? CdapClient.JSON.readTree(text) : TextNode.valueOf(text)));
      }
    }
    return values;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
