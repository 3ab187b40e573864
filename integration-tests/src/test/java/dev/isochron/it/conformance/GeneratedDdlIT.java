package dev.isochron.it.conformance;

import static dev.isochron.fields.SchemaTypes.fieldsOf;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isochron.database.catalog.TableAlteration;
import dev.isochron.database.catalog.TableBuilder;
import dev.isochron.database.catalog.TableCatalog;
import dev.isochron.database.dialect.Database;
import dev.isochron.it.servers.Product;
import dev.isochron.values.DataType;
import dev.isochron.values.Field;
import dev.isochron.values.Kind;
import dev.isochron.values.PartitionExpression;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Only pins the text of the DDL for SQL Server, Oracle, Redshift, BigQuery and Spanner. No server
 * runs it here, so a pass shows that it is unchanged, not that it is valid. T is the table, and S
 * its schema.
 */
class GeneratedDdlIT extends Scenarios {
  // spotless:off
  private static final Map<Product, String> CREATED = Map.of(
      Product.MSSQL, "CREATE TABLE [t] ([k] NVARCHAR(450) COLLATE Latin1_General_100_BIN2 NOT NULL, [flag] BIT NULL, [small] INT NULL, [large] BIGINT NULL, [single] REAL NULL, [twice] FLOAT NULL, [amount] DECIMAL(38,9) NULL, [huge] NVARCHAR(166) NULL, [words] NVARCHAR(MAX) NULL, [octets] VARBINARY(MAX) NULL, [on_day] DATE NULL, [at_time] TIME(6) NULL, [at_ms] TIME(3) NULL, [clock] DATETIME2(6) NULL, [stamp] DATETIMEOFFSET(6) NULL, [stamp_ms] DATETIMEOFFSET(3) NULL, PRIMARY KEY ([k]))",
      Product.ORACLE, "CREATE TABLE 'T' ('K' VARCHAR2(500 CHAR) NOT NULL, 'FLAG' NUMBER(1), 'SMALL' NUMBER(10), 'LARGE' NUMBER(19), 'SINGLE' BINARY_FLOAT, 'TWICE' BINARY_DOUBLE, 'AMOUNT' NUMBER(38,9), 'HUGE' VARCHAR2(83 CHAR), 'WORDS' CLOB, 'OCTETS' BLOB, 'ON_DAY' DATE, 'AT_TIME' INTERVAL DAY(0) TO SECOND(6), 'AT_MS' INTERVAL DAY(0) TO SECOND(3), 'CLOCK' TIMESTAMP(6), 'STAMP' TIMESTAMP(6) WITH TIME ZONE, 'STAMP_MS' TIMESTAMP(3) WITH TIME ZONE, PRIMARY KEY ('K'))",
      Product.REDSHIFT, "CREATE TABLE 't' ('k' VARCHAR(65535) NOT NULL, 'flag' BOOLEAN, 'small' INTEGER, 'large' BIGINT, 'single' REAL, 'twice' DOUBLE PRECISION, 'amount' DECIMAL(38,9), 'huge' VARCHAR(332), 'words' VARCHAR(65535), 'octets' VARBYTE(16777216), 'on_day' DATE, 'at_time' TIME, 'at_ms' TIME, 'clock' TIMESTAMP, 'stamp' TIMESTAMPTZ, 'stamp_ms' TIMESTAMPTZ, PRIMARY KEY ('k'))",
      Product.BIGQUERY, "CREATE TABLE `t` (`k` STRING NOT NULL, `flag` BOOL, `small` INT64, `large` INT64, `single` FLOAT64, `twice` FLOAT64, `amount` NUMERIC(38,9), `huge` STRING(83), `words` STRING, `octets` BYTES, `on_day` DATE, `at_time` TIME, `at_ms` TIME, `clock` DATETIME, `stamp` TIMESTAMP, `stamp_ms` TIMESTAMP, PRIMARY KEY (`k`) NOT ENFORCED)",
      Product.SPANNER, "CREATE TABLE `t` (`k` STRING(MAX) NOT NULL, `flag` BOOL, `small` INT64, `large` INT64, `single` FLOAT32, `twice` FLOAT64, `amount` NUMERIC, `huge` STRING(83), `words` STRING(MAX), `octets` BYTES(MAX), `on_day` DATE, `at_time` STRING(80), `at_ms` STRING(80), `clock` TIMESTAMP, `stamp` TIMESTAMP, `stamp_ms` TIMESTAMP) PRIMARY KEY (`k`)");

  private static final Map<Product, String> ALTERED = Map.of(
      Product.MSSQL, """
          ALTER TABLE [S].[T] DROP COLUMN [gone]
          ALTER TABLE [S].[T] ALTER COLUMN [n] DECIMAL(20,4) NULL
          EXEC sys.sp_rename N'[S].[T].[named]', N'it''s', 'COLUMN'
          ALTER TABLE [S].[T] ADD [extra] DATE NULL
          DROP TABLE [T]""",
      Product.ORACLE, """
          ALTER TABLE "S"."T" DROP COLUMN "GONE"
          ALTER TABLE "S"."T" MODIFY ("N" NUMBER(20,4) NULL)
          ALTER TABLE "S"."T" RENAME COLUMN "NAMED" TO "it's"
          ALTER TABLE "S"."T" ADD ("EXTRA" DATE)
          DROP TABLE "T"\
          """,
      Product.REDSHIFT, """
          ALTER TABLE "S"."T" DROP COLUMN "gone"
          ALTER TABLE "S"."T" ALTER COLUMN "words" TYPE VARCHAR(80)
          ALTER TABLE "S"."T" RENAME COLUMN "named" TO "it's"
          ALTER TABLE "S"."T" ADD COLUMN "extra" DATE
          DROP TABLE "T"\
          """,
      Product.BIGQUERY, """
          ALTER TABLE `T` DROP COLUMN `gone`
          ALTER TABLE `T` ALTER COLUMN `n` SET DATA TYPE NUMERIC(20,4)
          ALTER TABLE `T` ALTER COLUMN `n` DROP NOT NULL
          ALTER TABLE `T` RENAME COLUMN `named` TO `it's`
          ALTER TABLE `T` ADD COLUMN `extra` DATE
          DROP TABLE `T`""",
      Product.SPANNER, """
          ALTER TABLE `T` DROP COLUMN `gone`
          ALTER TABLE `T` ADD COLUMN `extra` DATE
          DROP TABLE `T`""");
  // spotless:on

  private Database database;
  private TableCatalog catalog;

  @BeforeEach
  void open() {
    assumeTrue(CREATED.containsKey(product), "its own server checks its SQL");
    database = engine.open();
    catalog = new TableCatalog(database);
  }

  @AfterEach
  void close() {
    if (database != null) {
      database.close();
    }
  }

  private static List<Field> field(String name, DataType type, boolean nullable) {
    return List.of(new Field(name, type, nullable));
  }

  @Test
  void everySchemaTypeKeepsItsColumnType() {
    assertThat(
            catalog
                .create(null, "t")
                .columns(fieldsOf(EveryField.SCHEMA))
                .primaryKey(List.of("k"))
                .sql())
        .containsExactly(CREATED.get(product).replace('\'', '"'));
  }

  @Test
  void changesKeepTheirSpelling() {
    String table =
        server.table(
            "id INT PRIMARY KEY, gone INT, named INT, n DECIMAL(10,2) NOT NULL, words VARCHAR(10)");
    TableAlteration alteration =
        catalog
            .alter(null, table)
            .dropColumn("gone")
            .conformTo(field("extra", DataType.of(Kind.DATE), true));
    if (product != Product.SPANNER) {
      alteration.renameColumn("named", "it's");
    }
    if (product == Product.REDSHIFT) {
      alteration.conformTo(field("words", DataType.of(Kind.TEXT, 20), true));
    } else if (product != Product.SPANNER) {
      alteration.conformTo(field("n", DataType.decimal(20, 4), true));
    }
    String schema = Objects.toString(catalog.load(null, table).name().schema(), "no schema");
    assertThat(
            Stream.concat(alteration.sql().stream(), catalog.drop(null, table).sql().stream())
                .map(sql -> sql.replaceAll("(?i)" + table, "T").replace(schema, "S")))
        .containsExactlyElementsOf(ALTERED.get(product).lines().toList());
  }

  @Test
  void partitioningBecomesKeysOrIsRefused() {
    TableBuilder builder =
        catalog
            .create(null, "t")
            .columns(fieldsOf(schema("id", LONG, "created", STAMP, "region", INT, "n", INT)))
            .primaryKey(List.of("id"))
            .partitionBy(
                PartitionExpression.parseList("day(created), bucket(8, id), region").orElseThrow())
            .sortBy(List.of("n", "region"))
            .property("BACKUP", "no");
    if (product == Product.REDSHIFT) {
      assertThat(builder.sql().get(0))
          .endsWith(
              "PRIMARY KEY (\"id\")) BACKUP NO DISTSTYLE KEY DISTKEY (\"id\") COMPOUND SORTKEY (\"created\", \"region\", \"n\")");
      assertThatThrownBy(builder.property("diststyle", "all")::sql)
          .hasMessageContaining("distributed in one way");
    } else {
      assertThatThrownBy(builder::sql)
          .hasMessageContainingAll(
              "cannot partition tables on this database", "cannot give tables a sort order");
    }
  }

  @Test
  void aChangeThatTheDatabaseLacksIsRefused() {
    assumeTrue(product == Product.REDSHIFT || product == Product.SPANNER, "can make these changes");
    String table = server.table("id INT PRIMARY KEY, n DECIMAL(10,2) NOT NULL");
    assertThatThrownBy(
            catalog.alter(null, table).conformTo(field("n", DataType.decimal(50, 10), false))::sql)
        .hasMessageContaining("cannot widen");
    assertThatThrownBy(
            catalog.alter(null, table).conformTo(field("n", DataType.decimal(10, 2), true))::sql)
        .hasMessageContaining("cannot be changed to take NULL");
  }
}
