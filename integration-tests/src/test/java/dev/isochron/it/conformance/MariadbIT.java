package dev.isochron.it.conformance;

import static dev.isochron.it.engine.Fields.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.it.engine.Engine;
import dev.isochron.it.servers.Product;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MariadbIT extends OwnScenarios {
  MariadbIT() {
    super(Product.MARIADB);
  }

  @Test
  void theServerDropsTheSignOfAZero() throws SQLException {
    String table = server.table("v DOUBLE");
    try (Database database = engine.open();
        PreparedStatement insert =
            database.connection().prepareStatement("INSERT INTO " + table + " VALUES (?)")) {
      insert.setDouble(1, -0.0);
      insert.execute();
      database.session().commit();
    }

    assertThat(engine.read(ReadSpec.table(null, table), "v")).containsExactly(0.0);
  }

  @Test
  void mysqlsDriverKeepsTheSameValues() {
    String columns = "id INT, d DATE, at DATETIME(6), ts TIMESTAMP(6) NULL, t TIME(6), f FLOAT";
    String from =
        server.table(
            columns,
            "1, '1582-10-10', '2018-11-04 00:15:00.000001', '2018-02-18 02:20', '10:11:12.345678', 16777215");
    Engine other =
        new Engine(
                server
                    .connectionSpec()
                    .url(server.url().replace("jdbc:mariadb", "jdbc:mysql"))
                    .through(Product.MYSQL.bundledDriverClass().orElseThrow()))
            .by(route);

    Zones.inEach(
        () -> {
          String to = server.table(columns);
          List<StructuredRecord> records = other.read(ReadSpec.table(null, from));
          other.write(other.into(to), records);

          assertThat(records)
              .containsExactly(
                  row(
                      records.get(0).getSchema(),
                      1,
                      -141432,
                      1541290500000001L,
                      1518920400000000L,
                      36672345678L,
                      16777215f));
          assertThat(server.count(from + " NATURAL JOIN " + to)).isEqualTo(1);
        });
  }
}
