package dev.isochron.transfer.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.fault.FaultException;
import dev.isochron.values.ValueListener;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies between two H2 databases, with nothing of CDAP on the class path. */
class TableCopierTest {
  private final DatabasePool from = newDatabase();
  private final DatabasePool to = newDatabase();

  private static DatabasePool newDatabase() {
    String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
    return new DatabasePool(
        ConnectionSpec.to(url).through("org.h2.Driver"), TableCopierTest.class.getClassLoader());
  }

  @AfterEach
  void closePools() {
    from.close();
    to.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "io.cdap.cdap.api.data.schema.Schema",
        "io.cdap.cdap.etl.api.Transform",
        "org.apache.spark.SparkContext",
        "org.apache.hadoop.conf.Configuration"
      })
  void theClassPathLacks(String className) {
    assertThatThrownBy(() -> Class.forName(className)).isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void aTableArrivesExactly() throws SQLException {
    run(
        from,
        "CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP(9), zoned TIMESTAMP(6) WITH TIME ZONE, price DECIMAL(30,10), u UUID, note VARCHAR(9))",
        "INSERT INTO t VALUES (1, '1582-10-10 02:30:00.123456789', '2020-03-29 01:30:00.000001+05:45', 12345678901234567890.0000000001, '0e984725-c51c-4bf4-9960-e1c80e27aba0', '😀')",
        "INSERT INTO t (id, note) VALUES (2, '')");

    assertThat(copy()).isEqualTo(2);
    assertThat(texts(to, "SELECT CONCAT_WS('|', id, at, zoned, price, u, note) FROM t ORDER BY id"))
        .containsExactly(
            "1|1582-10-10 02:30:00.123456789|2020-03-29 01:30:00.000001+05:45|12345678901234567890.0000000001|0e984725-c51c-4bf4-9960-e1c80e27aba0|😀",
            "2|");
  }

  @Test
  void aValueThatDoesNotFitIsNamedAndLeavesTheTargetAsItWas() throws SQLException {
    run(
        from,
        "CREATE TABLE t (id INT PRIMARY KEY, at TIME(6))",
        "INSERT INTO t VALUES (1, '10:00:00'), (2, '10:00:00.5')");
    run(to, "CREATE TABLE t (id INT PRIMARY KEY, at TIME(0))", "INSERT INTO t VALUES (7, NULL)");

    assertThatThrownBy(this::copy)
        .isInstanceOf(FaultException.class)
        .hasMessageContaining(
            "column 'AT', row ID='2': the value '10:00:00.5' has a fraction of a second");
    assertThat(texts(to, "SELECT id FROM t")).containsExactly("7");
    assertThat(
            texts(
                to,
                "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
        .containsExactly("T");
  }

  private long copy() {
    TableCopy copy;
    try (Database source = from.open();
        Database target = to.open()) {
      copy = new CopyPlanner(source, target, new CopyOptions()).plan(source.table(null, "t"), null);
    }
    return new TableCopier(from, to, ValueListener.NONE).copy(copy);
  }

  private static void run(DatabasePool pool, String... statements) throws SQLException {
    try (Database database = pool.open()) {
      for (String sql : statements) {
        database.execute(sql);
      }
      database.session().commit();
    }
  }

  private static List<String> texts(DatabasePool pool, String query) throws SQLException {
    try (Database database = pool.open()) {
      return database.list(query, row -> row.getString(1));
    }
  }
}
