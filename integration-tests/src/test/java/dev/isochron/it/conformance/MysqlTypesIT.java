package dev.isochron.it.conformance;

import static dev.isochron.it.conformance.TypeCase.never;
import static dev.isochron.it.conformance.TypeCase.onRequest;
import static dev.isochron.it.conformance.TypeCase.readFails;
import static dev.isochron.it.conformance.TypeCase.reads;
import static dev.isochron.it.conformance.TypeCase.roundTrip;
import static dev.isochron.it.conformance.TypeCase.writeFails;
import static dev.isochron.it.conformance.TypeCase.writes;
import static dev.isochron.it.engine.Fields.BOOLEAN;
import static dev.isochron.it.engine.Fields.BYTES;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DATETIME;
import static dev.isochron.it.engine.Fields.DOUBLE;
import static dev.isochron.it.engine.Fields.FLOAT;
import static dev.isochron.it.engine.Fields.INT;
import static dev.isochron.it.engine.Fields.LONG;
import static dev.isochron.it.engine.Fields.STAMP;
import static dev.isochron.it.engine.Fields.STAMP_MS;
import static dev.isochron.it.engine.Fields.STRING;
import static dev.isochron.it.engine.Fields.TIME;
import static dev.isochron.it.engine.Fields.TIME_MS;
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.hex;
import static dev.isochron.it.engine.Fields.unscaled;

import dev.isochron.it.servers.Product;
import dev.isochron.values.ValueRules;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Each server through its own driver. */
class MysqlTypesIT {
  private static final List<Product> BOTH = List.of(Product.MYSQL, Product.MARIADB);
  private static final String TRUNCATE = "onPrecisionLoss";
  private static final String INVALID = "onInvalidValue";
  private static final String LENIENT = "SET sql_mode = 'ALLOW_INVALID_DATES'";
  private static final String SAO_PAULO = "America/Sao_Paulo";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(BOTH,
        roundTrip("TIMESTAMP(6)", "'2023-07-14 10:00:00.123456'", STAMP, 1689328800123456L),
        roundTrip("DATETIME(6)", "'2023-07-14 12:00:00.123456'", STAMP, 1689336000123456L),
        roundTrip("DATETIME(6)", "'2018-11-04 00:15:00.000001'", STAMP, 1541290500000001L),
        roundTrip("DATETIME", "'2011-12-30 12:00'", STAMP, 1325246400000000L),
        roundTrip("DATETIME", "'1986-01-01 00:10'", STAMP, 504922200000000L),
        roundTrip("TIMESTAMP(6)", "'2018-11-04 00:15:00.000001'", STAMP, 1541290500000001L),
        roundTrip("TIMESTAMP", "'2018-02-18 01:20'", STAMP, 1518916800000000L),
        roundTrip("TIMESTAMP", "'2018-02-18 02:20'", STAMP, 1518920400000000L),
        roundTrip("TIMESTAMP", "'1970-01-01 00:00:01'", STAMP, 1000000L),
        roundTrip("TIMESTAMP(6)", "'2038-01-19 03:14:07.999999'", STAMP, 2147483647999999L),
        roundTrip("DATE", "'0001-01-01'", DATE, -719162),
        roundTrip("DATE", "'1000-03-07'", DATE, -354220),
        roundTrip("DATE", "'1582-10-10'", DATE, -141432),
        roundTrip("DATETIME", "'0001-01-01'", STAMP, -62135596800000000L),
        roundTrip("DATETIME", "'1000-03-07'", STAMP, -30604608000000000L),
        roundTrip("DATETIME", "'1582-10-10'", STAMP, -12219724800000000L),
        roundTrip("DATETIME(6)", "'9999-12-31 23:59:59.999999'", STAMP, 253402300799999999L),
        roundTrip("DATETIME(6)", "'1969-12-31 23:59:58.499999'", STAMP, -1500001L),
        roundTrip("DATE", "'2018-11-04'", DATE, 17839),
        roundTrip("DATE", "'2011-12-30'", DATE, 15338),
        roundTrip("DATE", "'9999-12-31'", DATE, 2932896),
        roundTrip("YEAR", "1901", INT, 1901),
        roundTrip("YEAR", "2155", INT, 2155),
        roundTrip("YEAR", "0", INT, 0),
        roundTrip("TIME(6)", "'10:11:12.345678'", TIME, 36672345678L),
        roundTrip("TIME(6)", "'23:59:59.999999'", TIME, 86399999999L),
        roundTrip("TIME(6)", "'10:11:12.012345'", TIME, 36672012345L),
        roundTrip("TIME(6)", "'00:00:00.000001'", TIME, 1L),
        roundTrip("TIME(2)", "'00:00:00.05'", TIME, 50000L),
        roundTrip("DATETIME(6)", "'2023-07-14 12:00:00.012345'", STAMP, 1689336000012345L),
        roundTrip("TIME", "'00:00:00'", TIME, 0L));
  }

  @TestFactory
  Stream<DynamicNode> savedSchemasAndZones() {
    return TypeCase.on(BOTH,
        onRequest("TIMESTAMP(3)", "'2023-07-14 10:00:00.123'", STAMP_MS, 1689328800123L),
        onRequest("DATETIME(3)", "'1969-12-31 23:59:59.999'", STAMP_MS, -1L),
        onRequest("TIME(3)", "'10:11:12.345'", TIME_MS, 36672345),
        onRequest("DATETIME(6)", "'2018-11-04 00:15:00.000001'", DATETIME, "2018-11-04T00:15:00.000001"),
        onRequest("TIMESTAMP", "'2023-07-14 10:00'", DATETIME, "2023-07-14T10:00:00"),
        onRequest("TIMESTAMP", "'2023-07-14 10:00'", DATETIME, "2023-07-14T15:45:00").in("Asia/Kathmandu"),
        onRequest("DATE", "'2018-11-04'", STAMP, 1541289600000000L),
        onRequest("DATE", "'2018-11-04'", DATETIME, "2018-11-04T00:00:00"),
        onRequest("DATETIME", "'2018-11-04'", DATE, 17839),
        onRequest("YEAR", "1901", DATE, -25202),
        onRequest("TIME", "'27:00:00'", LONG, 97200000000L),
        onRequest("TIME(6)", "'-00:30:00.000001'", LONG, -1800000001L),
        onRequest("TIME(1)", "'-00:00:00.5'", LONG, -500000L),
        onRequest("TIME", "'-01:00:00'", LONG, -3600000000L),
        onRequest("TIME(6)", "'-25:00:00.012345'", LONG, -90000012345L),
        onRequest("TIME", "'-838:59:59'", LONG, -3020399000000L),
        onRequest("TIME", "'27:00:00'", STRING, "27:00:00"),
        onRequest("TIME(2)", "'-01:00:00.25'", STRING, "-01:00:00.25"),
        onRequest("TIMESTAMP(6)", "'2023-07-14 10:00:00.123456'", STRING, "2023-07-14T10:00:00.123456Z"),
        onRequest("DATETIME", "'2023-07-14 10:00'", STRING, "2023-07-14T10:00:00"),
        onRequest("DATE", "'0000-00-00'", STRING, "0000-00-00").after(LENIENT),
        onRequest("DATE", "'2021-02-30'", STRING, "2021-02-30").after(LENIENT).only(Product.MYSQL),
        onRequest("DATETIME(2)", "'2021-00-09 10:00:00.25'", STRING, "2021-00-09 10:00:00.25").after(LENIENT).only(Product.MYSQL),
        onRequest("DATETIME(6)", "'2021-00-09 10:00:00.012345'", STRING, "2021-00-09 10:00:00.012345").after(LENIENT).only(Product.MYSQL),
        onRequest("DATETIME(2)", "'0000-00-00'", STRING, "0000-00-00 00:00:00.00").after(LENIENT),
        onRequest("TIMESTAMP", "'0000-00-00 00:00:00'", STRING, "0000-00-00 00:00:00").after(LENIENT),
        roundTrip("DATETIME(6)", "'2023-07-14 12:00:00.123456'", STAMP, 1689346800123456L).in(SAO_PAULO),
        roundTrip("DATETIME", "'2018-02-17 23:20'", STAMP, 1518916800000000L).in(SAO_PAULO),
        roundTrip("TIMESTAMP", "'2018-02-18 02:20'", STAMP, 1518920400000000L).in(SAO_PAULO),
        roundTrip("DATETIME", "'2018-11-04 00:15'", DATETIME, "2018-11-04T00:15:00").with(ValueRules.DEFAULT.with(ValueRules.WallClockType.DATETIME)),
        writes("TIMESTAMP", STRING, "2023-07-14 15:45:00+05:45", "'2023-07-14 10:00'"),
        writes("TIMESTAMP", DATE, 19552, "'2023-07-14 00:00'"));
  }

  @TestFactory
  Stream<DynamicNode> datesAndTimesThatDoNotFit() {
    return TypeCase.on(BOTH,
        readFails("DATE", "'0000-00-00'", DATE, "'0000-00-00'", INVALID),
        readFails("DATE", "'2021-00-09'", DATE, "'2021-00-09'", INVALID).only(Product.MYSQL),
        readFails("DATE", "'2021-00-09'", DATE, "not on the calendar", INVALID).only(Product.MARIADB),
        readFails("DATE", "'2021-02-30'", STRING, "cast it to CHAR").only(Product.MARIADB),
        readFails("DATETIME", "'0000-00-00'", STAMP, "'0000-00-00 00:00:00'", INVALID),
        readFails("DATETIME", "'0000-00-00 10:00:00'", STAMP, "'0000-00-00 10:00:00'", INVALID).only(Product.MYSQL),
        readFails("TIMESTAMP", "'0000-00-00'", STAMP, "'0000-00-00 00:00:00'", INVALID),
        readFails("TIME", "'27:00:00'", TIME, "'27:00:00'", INVALID),
        readFails("TIME", "'24:00:00'", TIME, "'24:00:00'", INVALID),
        readFails("TIME", "'-00:00:01'", TIME, "'-00:00:01'", INVALID),
        readFails("YEAR", "0", DATE, "'0'", INVALID),
        readFails("DATETIME", "'2018-11-04 00:15'", STAMP, "skips", "wallClockZone").in(SAO_PAULO),
        readFails("DATETIME(6)", "'2023-07-14 12:00:00.123456'", STAMP_MS, ".123456'", TRUNCATE),
        readFails("TIME(6)", "'10:11:12.345678'", TIME_MS, TRUNCATE),
        readFails("DATETIME", "'2023-07-14 12:00'", DATE, "time of day", TRUNCATE),
        reads("DATETIME(6)", "'1969-12-31 23:59:58.499999'", STAMP_MS, -1501L).truncating(),
        reads("TIME(6)", "'23:59:59.999999'", TIME_MS, 86399999).truncating(),
        reads("DATE", "'0000-00-00'", DATE, null).with(ValueRules.DEFAULT.with(ValueRules.OnInvalidValue.NULL)),
        writeFails("DATETIME(0)", STAMP, 1704067199700000L, "'2023-12-31T23:59:59.7Z'", TRUNCATE),
        writes("DATETIME(0)", STAMP, 1704067199700000L, "'2023-12-31 23:59:59'").truncating(),
        writeFails("DATETIME(0)", STRING, "2023-12-31 23:59:59.7", TRUNCATE),
        writeFails("DATETIME(6)", DATETIME, "2023-12-31T23:59:59.9999999", TRUNCATE),
        writeFails("TIMESTAMP(3)", STAMP, 1689328800123456L, TRUNCATE),
        writeFails("TIME(0)", TIME, 86399999999L, TRUNCATE),
        writes("TIME(0)", TIME, 86399999999L, "'23:59:59'").truncating(),
        writes("DATE", STAMP, -1L, "'1969-12-31'").truncating(),
        writeFails("DATE", STAMP, 1L, "time of day", TRUNCATE),
        writeFails("TIMESTAMP", STAMP, 0L, "outside the range"),
        writeFails("TIMESTAMP", STAMP, 2208988800000000L, "'2040-01-01T00:00:00Z'", "outside the range"),
        writeFails("TIMESTAMP", DATETIME, "2018-11-04T00:15:00", "skips").in(SAO_PAULO),
        writeFails("TIMESTAMP", STRING, "2018-11-04 00:15:00", "skips").in(SAO_PAULO),
        writeFails("DATE", DATE, -735160, "outside the range"),
        writeFails("DATETIME(6)", STAMP, Long.MAX_VALUE, "outside the range"),
        writeFails("DATE", STRING, "0000-00-00", "the database refused the value '0000-00-00'").only(Product.MYSQL),
        writeFails("DATE", STRING, "14/07/2023", "ISO 8601"),
        writeFails("TIME", LONG, 3020400000000L, "outside the range"),
        writeFails("TIME", TIME, 86400000000L, "not a time of day"),
        writeFails("YEAR", INT, 5, "outside the range"),
        writeFails("YEAR", DATE, 19552, TRUNCATE),
        never("DATE", TIME),
        never("DATETIME", LONG),
        never("TIME", INT));
  }

  @TestFactory
  Stream<DynamicNode> numbers() {
    return TypeCase.on(BOTH,
        roundTrip("TINYINT(1)", "7", INT, 7),
        roundTrip("TINYINT(1)", "-3", INT, -3),
        roundTrip("BIT(10)", "513", BYTES, hex("0201")),
        roundTrip("BIT(8)", "53", BYTES, hex("35")),
        roundTrip("BIT(64)", "18446744073709551615", BYTES, hex("ffffffffffffffff")),
        roundTrip("BIT(1)", "1", BOOLEAN, true),
        roundTrip("BIT(1)", "0", BOOLEAN, false),
        roundTrip("TINYINT UNSIGNED", "255", INT, 255),
        roundTrip("SMALLINT", "-32768", INT, -32768),
        roundTrip("MEDIUMINT UNSIGNED", "16777215", INT, 16777215),
        roundTrip("INT", "-2147483648", INT, Integer.MIN_VALUE),
        roundTrip("INT UNSIGNED", "4294967295", LONG, 4294967295L),
        roundTrip("INT(5) ZEROFILL", "42", LONG, 42L),
        roundTrip("BIGINT", "-9223372036854775808", LONG, Long.MIN_VALUE),
        roundTrip("BIGINT UNSIGNED", "18446744073709551615", decimal(20, 0), unscaled("18446744073709551615")),
        roundTrip("DECIMAL(12,2)", "-1234567890.10", decimal(12, 2), unscaled("-123456789010")),
        roundTrip("DECIMAL(5,5) UNSIGNED", "0.00001", decimal(5, 5), unscaled("1")),
        roundTrip("DECIMAL(65,30)", "1.000000000000000000000000000001", decimal(65, 30), unscaled("1000000000000000000000000000001")),
        roundTrip("FLOAT", "16777215", FLOAT, 16777215f),
        roundTrip("FLOAT", "1.2345678", FLOAT, 1.2345678f),
        roundTrip("FLOAT", "3.4028234663852886e38", FLOAT, Float.MAX_VALUE),
        roundTrip("FLOAT(7,2)", "1.1", FLOAT, 1.1f),
        roundTrip("DOUBLE", "0.30000000000000004e0", DOUBLE, 0.30000000000000004),
        roundTrip("DOUBLE(10,2)", "1.14", DOUBLE, 1.1400000000000001),
        roundTrip("DOUBLE(10,2)", "-0.07", DOUBLE, -0.06999999999999995),
        writes("DOUBLE(10,2)", DOUBLE, 1.14, "1.14"),
        writeFails("DOUBLE(10,2)", DOUBLE, 1.145, TRUNCATE),
        writes("BIT(8)", STRING, "10000010", "130"),
        writeFails("BIT(10)", STRING, "10", "4 hex digits", "10 binary digits"),
        roundTrip("DOUBLE", "5e-324", DOUBLE, Double.MIN_VALUE),
        writeFails("DOUBLE", DOUBLE, -0.0, "sign", TRUNCATE).only(Product.MARIADB),
        roundTrip("DOUBLE", "-0e0", DOUBLE, -0.0).only(Product.MYSQL),
        onRequest("TINYINT(1)", "1", BOOLEAN, true),
        onRequest("BIT(10)", "0", BOOLEAN, false),
        onRequest("DECIMAL(12,2)", "42", INT, 42),
        onRequest("DECIMAL(12,2)", "0.10", DOUBLE, 0.1),
        onRequest("BIGINT UNSIGNED", "9223372036854775807", LONG, Long.MAX_VALUE),
        writes("BIGINT", INT, 5, "5"),
        writes("BIT(8)", INT, 5, "5"),
        writes("DOUBLE", FLOAT, 1.5f, "1.5"),
        readFails("TINYINT(1)", "7", BOOLEAN, "'7'", INVALID),
        readFails("BIT(10)", "513", BOOLEAN, "'0201'", INVALID),
        readFails("BIGINT UNSIGNED", "9223372036854775808", LONG, "overflows", INVALID),
        readFails("BIGINT", "2147483648", INT, "overflows", INVALID),
        readFails("DECIMAL(12,2)", "1.25", INT, TRUNCATE),
        readFails("DECIMAL(12,2)", "1000", decimal(5, 2), "overflows"),
        readFails("DECIMAL(20,0)", "9007199254740993", DOUBLE, TRUNCATE),
        reads("DECIMAL(12,2)", "-1.99", decimal(5, 1), unscaled("-19")).truncating(),
        writeFails("DECIMAL(5,2)", decimal(9, 3), unscaled("1005"), "'1.005'", TRUNCATE),
        writes("DECIMAL(5,2)", decimal(9, 3), unscaled("-1009"), "-1.00").truncating(),
        writeFails("DECIMAL(5,2)", INT, 1000, "overflows"),
        writeFails("TINYINT", INT, 128, "outside the range -128 to 127"),
        writeFails("INT UNSIGNED", INT, -1, "outside the range"),
        writeFails("BIGINT UNSIGNED", LONG, -1L, "outside the range"),
        writeFails("INT", DOUBLE, 1.5, TRUNCATE),
        writeFails("FLOAT", DOUBLE, 0.1, TRUNCATE),
        writeFails("FLOAT(7,2)", FLOAT, 1.005f, TRUNCATE),
        writeFails("DOUBLE", DOUBLE, Double.NaN, "'NaN'"),
        writeFails("BIT(10)", BYTES, hex("0400"), "more than 10 bits"),
        never("INT", DATE));
  }

  @TestFactory
  Stream<DynamicNode> textAndBinary() {
    return TypeCase.on(BOTH,
        roundTrip("VARCHAR(3)", "'é😀 '", STRING, "é😀 "),
        roundTrip("VARCHAR(20)", "''", STRING, ""),
        roundTrip("VARCHAR(20)", "'a\\0b\\\\''?\"'", STRING, "a\0b\\'?\"").after("SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'"),
        roundTrip("VARCHAR(5) COLLATE utf8mb4_bin", "'é'", STRING, "é"),
        roundTrip("VARCHAR(5) CHARACTER SET latin1", "X'81E9'", STRING, "\u0081é"),
        roundTrip("VARCHAR(5) CHARACTER SET sjis", "'日?本'", STRING, "日?本"),
        roundTrip("TEXT CHARACTER SET cp1250", "'Łódź?'", STRING, "Łódź?"),
        roundTrip("ENUM('a','ł') CHARACTER SET cp1250", "'ł'", STRING, "ł"),
        roundTrip("VARCHAR(5)", "_binary X'EFBFBD'", STRING, "\uFFFD"),
        readFails("VARCHAR(5) CHARACTER SET sjis", "_binary X'8740'", STRING, "come back from Unicode"),
        readFails("VARCHAR(5) CHARACTER SET cp1250", "_binary X'418142'", STRING, "come back from Unicode"),
        readFails("TEXT CHARACTER SET cp932", "_binary X'FA5B'", STRING, "come back from Unicode"),
        readFails("VARCHAR(5) CHARACTER SET ucs2", "_binary X'D83D'", STRING, "come back from Unicode"),
        readFails("VARCHAR(5)", "_binary X'EDA0BD'", STRING, "come back from Unicode").only(Product.MARIADB),
        readFails("JSON", "JSON_OBJECT('day', DATE'2024-05-06')", STRING, "into a string").only(Product.MYSQL),
        readFails("JSON", "JSON_ARRAY('a', JSON_ARRAY(X'CAFE'))", STRING, "into a string").only(Product.MYSQL),
        readFails("JSON", "CAST(TIME'10:00' AS JSON)", STRING, "into a string").only(Product.MYSQL),
        roundTrip("JSON", "'[\"2024-05-06\", \"base64:type15:yv4=\"]'", STRING, "[\"2024-05-06\", \"base64:type15:yv4=\"]").after("SET sql_mode = 'NO_BACKSLASH_ESCAPES'"),
        roundTrip("CHAR(5)", "'ab'", STRING, "ab"),
        roundTrip("LONGTEXT", "REPEAT('x', 70000)", STRING, "x".repeat(70000)),
        roundTrip("ENUM('2','1','it''s','a\\\\b','😀')", "'1'", STRING, "1"),
        roundTrip("ENUM('2','1','it''s','a\\\\b','😀')", "'it''s'", STRING, "it's"),
        roundTrip("ENUM('2','1','it''s','a\\\\b','😀')", "'a\\\\b'", STRING, "a\\b"),
        roundTrip("ENUM('2','1','it''s','a\\\\b','😀')", "'😀'", STRING, "😀"),
        roundTrip("SET('a','b','c')", "'a,c'", STRING, "a,c"),
        roundTrip("JSON", "'{\"a\": [18446744073709551615, 0.1, \"é😀\"]}'", STRING, "{\"a\": [18446744073709551615, 0.1, \"é😀\"]}"),
        roundTrip("BINARY(3)", "X'00FF00'", BYTES, hex("00ff00")),
        roundTrip("VARBINARY(9)", "X''", BYTES, hex("")),
        roundTrip("BLOB", "X'5C27000D'", BYTES, hex("5c27000d")),
        roundTrip("INET6", "'::1'", STRING, "::1").only(Product.MARIADB),
        roundTrip("UUID", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", STRING, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11").only(Product.MARIADB),
        roundTrip("VARCHAR(9)", "''", STRING, "").after("SET sql_mode = 'EMPTY_STRING_IS_NULL'").only(Product.MARIADB),
        roundTrip("POINT", "POINT(1, 2)", BYTES, hex("000000000101000000000000000000f03f0000000000000040")),
        onRequest("BLOB", "X'00FF'", STRING, "00ff"),
        writes("VARCHAR(40)", STAMP, -1500001L, "'1969-12-31T23:59:58.499999Z'"),
        writes("BLOB", BYTES, ByteBuffer.wrap(hex("000102"), 1, 2), "X'0102'"),
        writeFails("VARCHAR(3)", STRING, "abc ", "longer than 3 characters"),
        writeFails("TINYTEXT", STRING, "é".repeat(127) + "  ", "éé...'", "longer than 255 bytes"),
        writeFails("VARCHAR(5)", STRING, "a\ud83d", "surrogate"),
        writeFails("VARCHAR(5) CHARACTER SET utf8mb3", STRING, "😀", "'😀'", "utf8mb3"),
        writeFails("VARCHAR(5) CHARACTER SET latin1", STRING, "ж", "'ж'", "latin1"),
        writeFails("TEXT CHARACTER SET ascii", STRING, "é", "'é'", "ascii"),
        writeFails("VARCHAR(5) CHARACTER SET greek", STRING, "ж", "the database refused the value 'ж'").after("SET sql_mode = ''"),
        writeFails("ENUM('a','b')", STRING, "2", "members"),
        writeFails("ENUM('a','b')", STRING, "A", "members"),
        writeFails("SET('a','b')", STRING, "3", "members"),
        writeFails("JSON", STRING, "{", "the database refused the value '{'").only(Product.MYSQL),
        writeFails("JSON", STRING, "[0.12345678901234567890123]", TRUNCATE).only(Product.MYSQL),
        roundTrip("JSON", "'[0.9999999999999999]'", STRING, "[0.9999999999999999]").only(Product.MARIADB),
        writeFails("JSON", STRING, "[0.9999999999999999]", TRUNCATE).only(Product.MYSQL),
        writeFails("JSON", STRING, "{\"a\":1,\"a\":2}", "the key 'a' twice").only(Product.MYSQL),
        writeFails("BINARY(3)", BYTES, hex("01"), "padded"),
        writeFails("BLOB", STRING, "hello", "hex"),
        never("VARCHAR(9)", BYTES),
        never("JSON", DATE).only(Product.MYSQL));
  }
  // spotless:on
}
