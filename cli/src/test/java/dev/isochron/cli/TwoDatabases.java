package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A source and a target on H2, for commands that run in this process. */
abstract class TwoDatabases {
  static final String FROM = "jdbc:h2:mem:shop";
  static final String TO = "jdbc:h2:mem:warehouse";

  @TempDir Path folder;
  private Connection source;
  private Connection target;

  record Printed(String out, String err) {
    /** Fails unless standard output is one object, and nothing else. */
    JsonNode json() throws IOException {
      JsonNode json =
          new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(out);
      assertThat(json.isObject()).as(out).isTrue();
      return json;
    }
  }

  @BeforeEach
  void open() throws SQLException {
    source = DriverManager.getConnection(FROM);
    target = DriverManager.getConnection(TO);
  }

  @AfterEach
  void close() throws SQLException {
    inSource("SHUTDOWN");
    inTarget("SHUTDOWN");
  }

  void inSource(String sql) throws SQLException {
    try (Statement statement = source.createStatement()) {
      statement.execute(sql);
    }
  }

  void inTarget(String sql) throws SQLException {
    try (Statement statement = target.createStatement()) {
      statement.execute(sql);
    }
  }

  List<String> targetRows(String sql) throws SQLException {
    List<String> found = new ArrayList<>();
    try (Statement statement = target.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          values.add(rows.getString(i));
        }
        found.add(String.join("|", values));
      }
    }
    return found;
  }

  List<String> targetTables() throws SQLException {
    return targetRows(
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC' ORDER BY 1");
  }

  void shop() throws SQLException {
    inSource(
        """
        CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(20), secret VARCHAR(20));
        INSERT INTO customers VALUES (1, 'Ann', 'x'), (2, 'Bo', 'y'), (3, 'Cy', 'z');
        CREATE TABLE orders (id INT PRIMARY KEY, total NUMERIC(6, 2));
        INSERT INTO orders VALUES (10, 1.50), (11, 20);
        CREATE TABLE tmp_import (n INT)
        """);
  }

  static Printed isochron(int exitCode, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code = Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), arguments);
    assertThat(code).as("%s%s", out, err).isEqualTo(exitCode);
    return new Printed(out.toString(), err.toString());
  }

  Printed copy(int exitCode, String... options) {
    return between(exitCode, Stream.of("copy", "--home=" + folder.resolve("home")), options);
  }

  Printed verify(int exitCode, String... options) {
    return between(exitCode, Stream.of("verify"), options);
  }

  private static Printed between(int exitCode, Stream<String> command, String... options) {
    return isochron(
        exitCode,
        Stream.of(command, Stream.of("--from", FROM, "--to", TO), Stream.of(options))
            .flatMap(part -> part)
            .toArray(String[]::new));
  }
}
