package dev.isochron.cli;

import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.pipeline.Pipeline;
import dev.isochron.cli.pipeline.PipelineFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The demo's source and target, in an H2 database. */
final class DemoTables {
  private final String url;

  DemoTables(Path folder) {
    url = "jdbc:h2:file:" + folder.resolve("demo");
  }

  /** One value as the database prints it on either side. */
  record Comparison(String what, String source, String target) {
    boolean isSame() {
      return source.equals(target);
    }
  }

  String url() {
    return url;
  }

  void create() throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(resource("demo.sql"));
    }
  }

  Pipeline pipeline() throws IOException {
    Pipeline pipeline = PipelineFile.of("demo", resource("demo.json"));
    pipeline.useOurArtifacts(Installation.version());
    return pipeline;
  }

  /** Reads both tables back with plain SQL, and none of the code that made the copy. */
  List<Comparison> compare() throws SQLException {
    String sql =
        """
        SELECT s.what,
          CONCAT_WS(' ', s.on_date, s.at_time, s.wall_clock, s.instant),
          CONCAT_WS(' ', t.on_date, t.at_time, t.wall_clock, t.instant)
        FROM source s LEFT JOIN target t ON t.id = s.id ORDER BY s.id
        """;
    List<Comparison> values = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        values.add(new Comparison(row.getString(1), row.getString(2), row.getString(3)));
      }
    }
    return values;
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = DemoTables.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
