package dev.isochron.it.engine;

import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Types that a key can have, each with literals between semicolons. */
final class KeyCases {
  private KeyCases() {}

  static Map<String, String> of(Product product) {
    Map<String, String> cases = new LinkedHashMap<>();
    cases.put("TINYINT", "-128;127");
    cases.put("SMALLINT UNSIGNED", "65535");
    cases.put("MEDIUMINT", "-8388608;-1;8388607");
    cases.put("INT UNSIGNED", "4294967295");
    cases.put("BIGINT", "-9223372036854775808");
    cases.put("BIGINT UNSIGNED", "0;18446744073709551615");
    cases.put("DECIMAL(65,30)", "0;-0.000000000000000000000000000001;" + "9".repeat(35) + ".5");
    cases.put("DECIMAL(4,4)", "-0.5;0.0001");
    cases.put("FLOAT", "0.1;-3e38");
    cases.put("DOUBLE", "0.1;5e-324");
    cases.put("BIT(1)", "0;1");
    cases.put("BIT(9)", "1;511");
    cases.put("BIT(64)", "18446744073709551615");
    cases.put("YEAR", "0;1901;2155");
    cases.put("DATE", "'0000-00-00';'1582-10-10';'9999-12-31'");
    cases.put("DATETIME", "'0000-00-00';'0001-01-01 00:00:01'");
    cases.put("DATETIME(3)", "'2021-00-09 01:02:03.04';'2021-03-28 02:30:00.001'");
    cases.put("DATETIME(6)", "'1582-10-10 00:00:00.000001';'9999-12-31 23:59:59.999999'");
    cases.put("TIMESTAMP(1)", "0;'2001-02-03 04:05:06.7'");
    cases.put("TIMESTAMP(6)", "'2038-01-19 03:14:07.999999'");
    cases.put("TIME", "'-838:59:59';'0:0:0';'9:0:0';'838:59:59'");
    cases.put("TIME(2)", "'-0:0:0.01';'-1:2:3.5';'-0:0:1';'1:2:3.99'");
    cases.put("TIME(4)", "'-0:0:0.0001';'-100:0:59.9999'");
    cases.put("TIME(6)", "'-0:0:0.000001';'-838:59:58.999999';'24:00:00.000001'");
    cases.put("CHAR(100)", "'';' é😀 ';REPEAT('😀', 100)");
    cases.put("VARCHAR(300)", "'a ';REPEAT('é', 300)");
    cases.put("VARCHAR(9) CHARACTER SET latin1", "X'80819DE9FF'");
    cases.put("CHAR(9) CHARACTER SET ucs2", "'é† '");
    cases.put("VARCHAR(9) CHARACTER SET utf16le", "'é😀'");
    cases.put("CHAR(9) CHARACTER SET utf32", "X'0000FEFF0001F600'");
    cases.put("BINARY(4)", "X'';X'0100';X'00FF2020'");
    cases.put("VARBINARY(4)", "X'';X'0100'");
    cases.put("ENUM('b', 'it''s, (a)', 'c\\\\n', 'é')", "0;1;2;3;4");
    cases.put("SET('a','b','c','d','e','f','g','h','i')", "0;5;256");
    if (product == Product.MARIADB) {
      cases.put(
          "UUID",
          "'123e4567-e89b-12d3-a456-426614174000';'f47ac10b-58cc-4372-a567-0e02b2c3d400';"
              + "'018f3c2a-7b1d-7c3e-9a4b-0123456789ab'");
    } else {
      // MariaDB's driver cannot read these.
      cases.merge("DATE", ";'2021-00-09';'2021-02-30'", String::concat);
    }
    return cases;
  }

  /** Each type, and two literals. */
  static String[][] ofPostgres(TestServer server) {
    String mood = server.create("TYPE", "AS ENUM ('so so', 'é')");
    String pair = server.create("TYPE", "AS (at timestamptz, n float8)");
    return new String[][] {
      {"bool", "true", "false"},
      {"bit(1)", "'1'", "'0'"},
      {"varbit", "'0010'", "''"},
      {"int8", "-9223372036854775808", "9223372036854775807"},
      {"oid", "4294967295", "0"},
      {"float4", "'1.17549435e-38'", "'NaN'"},
      {"float8", "0.1::float8 + 0.2", "'-Infinity'"},
      {"numeric", "'NaN'", "1234567890123456789012345678901234567890.000000000100"},
      {"money", "'-1234.56'", "0"},
      {"char(4)", "'é😀'", "''"},
      {"text", "E'a\\\\b\\n\"'", "'NULL'"},
      {"bytea", "'\\x00ff5c27'", "''"},
      {"date", "'0044-03-15 BC'", "'infinity'"},
      {"timestamp", "'1582-10-10 01:02:03.000004'", "'-infinity'"},
      {"timestamptz", "'1883-01-02 03:04:05.678901+01'", "'294276-12-31 23:59:59Z'"},
      {"time", "'24:00'", "'00:00:00.000001'"},
      {"timetz", "'01:02:03+05:45'", "'01:02:03-00:00:30'"},
      {"interval", "'-1 year 2 days -00:00:00.000003'", "'0'"},
      {"uuid", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", "gen_random_uuid()"},
      {"inet", "'10.0.0.1/8'", "'::1'"},
      {"jsonb", "'{\"a\": 1.0}'", "'null'"},
      {"date[]", "'{2020-01-02,NULL}'", "'{}'"},
      {"tstzrange", "'[2020-01-02 03:04Z,)'", "'empty'"},
      {mood, "'so so'", "'é'"},
      {pair, "ROW('2020-01-02 03:04Z', 1e-300)", "'(,)'"}
    };
  }
}
