package dev.isochron.it.conformance;

import static dev.isochron.it.conformance.TypeCase.infers;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

@Tag("stand-in")
class SqlServerTypesIT {
  private static final String TRUNCATE = "onPrecisionLoss";
  private static final String INVALID = "onInvalidValue";
  private static final String OFFSET = "DATETIMEOFFSET";
  private static final String POINT = "E6100000010C000000000000F03F0000000000000040";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(Product.MSSQL,
        roundTrip("DATETIME", "'2023-07-14T10:00:00.003'", STAMP, 1689328800003000L),
        roundTrip("DATETIME", "'2023-07-14T10:00:00.007'", STAMP, 1689328800007000L),
        roundTrip("DATETIME", "'9999-12-31T23:59:59.997'", STAMP, 253402300799997000L),
        roundTrip("DATETIME", "'1753-01-01T00:00:00'", STAMP, -6847804800000000L),
        roundTrip("DATETIME", "'2011-12-30T12:00:00'", STAMP, 1325246400000000L),
        roundTrip("SMALLDATETIME", "'2018-11-04T00:15:00'", STAMP, 1541290500000000L),
        roundTrip("SMALLDATETIME", "'2079-06-06T23:59:00'", STAMP, 3453321540000000L),
        roundTrip("DATETIME2(6)", "'1986-01-01T00:10:00.000001'", STAMP, 504922200000001L),
        roundTrip("DATETIME2(0)", "'1582-10-10T00:00:00'", STAMP, -12219724800000000L),
        roundTrip("DATETIME2(7)", "'1969-12-31T23:59:58.499999'", STAMP, -1500001L),
        roundTrip("DATE", "'0001-01-01'", DATE, -719162),
        roundTrip("DATE", "'1582-10-10'", DATE, -141432),
        roundTrip("DATE", "'2011-12-30'", DATE, 15338),
        roundTrip("TIME", "'10:11:12.345678'", TIME, 36672345678L),
        roundTrip("TIME(0)", "'00:00:00'", TIME, 0L),
        infers("DATETIME2(7)", "'9999-12-31T23:59:59.9999999'", STAMP, 253402300799999999L).toMicros(),
        onRequest("DATETIME2(7)", "'9999-12-31T23:59:59.9999999'", DATETIME, "9999-12-31T23:59:59.9999999"),
        onRequest("TIME(7)", "'23:59:59.9999999'", STRING, "23:59:59.9999999"),
        reads("TIME(7)", "'23:59:59.9999999'", TIME, 86399999999L).toMicros(),
        onRequest("TIME(3)", "'10:11:12.345'", TIME_MS, 36672345),
        onRequest("DATETIME", "'1969-12-31T23:59:59.997'", STAMP_MS, -3L),
        onRequest("DATE", "'2018-11-04'", STAMP, 1541289600000000L),
        onRequest("DATE", "'2018-11-04'", DATETIME, "2018-11-04T00:00:00"),
        roundTrip("DATETIME2(0)", "'2018-02-17T23:20:00'", STAMP, 1518916800000000L).in("America/Sao_Paulo"));
  }

  @TestFactory
  Stream<DynamicNode> offsets() {
    return TypeCase.on(Product.MSSQL,
        infers(OFFSET, "'2023-05-06 07:08:09.123456 +05:45'", STAMP, 1683336189123456L),
        writes(OFFSET, STAMP, 1683336189123456L, "'2023-05-06 01:23:09.123456 +00:00'"),
        onRequest(OFFSET, "'2023-05-06 07:08:09.1234567 +05:45'", STRING, "2023-05-06T07:08:09.1234567+05:45"),
        roundTrip(OFFSET, "'2018-11-04 00:15:00 +00:00'", STAMP, 1541290500000000L),
        roundTrip(OFFSET, "'0001-01-01 00:00:00 +00:00'", STAMP, -62135596800000000L),
        roundTrip(OFFSET, "'1000-03-07 00:00:00 +00:00'", STAMP, -30604608000000000L),
        onRequest(OFFSET, "'1500-03-01 00:30:00 +01:00'", STRING, "1500-03-01T00:30:00+01:00"),
        onRequest(OFFSET, "'1500-02-28 23:30:00 -01:00'", STRING, "1500-02-28T23:30:00-01:00"),
        onRequest(OFFSET, "'1582-10-03 23:30:00 -14:00'", STRING, "1582-10-03T23:30:00-14:00"),
        onRequest(OFFSET, "'1582-10-26 00:30:00 +14:00'", STRING, "1582-10-26T00:30:00+14:00"),
        onRequest(OFFSET, "'2023-07-14 10:00:00 -00:30'", STRING, "2023-07-14T10:00:00-00:30"),
        onRequest("DATETIMEOFFSET(3)", "'1969-12-31 23:59:59.999 +00:00'", STAMP_MS, -1L),
        onRequest(OFFSET, "'2023-07-14 15:45:00 +05:45'", DATETIME, "2023-07-14T15:45:00").in("Asia/Kathmandu"),
        writes(OFFSET, STAMP, -12219724800000000L, "'1582-10-10 00:00:00 +00:00'"),
        writes(OFFSET, STRING, "2023-07-01T12:00:00+05:30[Asia/Kolkata]", "'2023-07-01 12:00:00 +05:30'"),
        readFails(OFFSET, "'1582-10-10 00:00:00 +00:00'", STAMP, "October 1582", INVALID),
        readFails(OFFSET, "'1582-10-10 00:00:00 +00:00'", STRING, "October 1582"),
        readFails(OFFSET, "'1582-10-05 00:30:00 +01:00'", STAMP, "October 1582"),
        readFails(OFFSET, "'1582-10-04 23:30:00 -01:00'", STAMP, "October 1582"),
        writeFails(OFFSET, STRING, "2023-07-14T10:00:00+15:00", "offset", TRUNCATE),
        writes(OFFSET, STRING, "1900-01-01T00:00:00-03:06:28", "'1900-01-01 03:06:28 +00:00'").truncating(),
        writeFails(OFFSET, STRING, "0001-01-01T00:00:00+01:00", "outside the range"),
        writeFails("DATETIMEOFFSET(0)", STAMP, 1L, TRUNCATE));
  }

  @TestFactory
  Stream<DynamicNode> datesAndTimesThatDoNotFit() {
    return TypeCase.on(Product.MSSQL,
        writeFails("DATETIME", STAMP, 1704067199999000L, "'2023-12-31T23:59:59.999Z'", TRUNCATE),
        writes("DATETIME", STAMP, 1704067199999000L, "'2023-12-31T23:59:59.997'").truncating(),
        writes("DATETIME", STAMP, 1704067199996999L, "'2023-12-31T23:59:59.993'").truncating(),
        writeFails("DATETIME", STAMP, 1704067199003333L, TRUNCATE),
        writeFails("DATETIME", DATE, -79258, "outside the range 1753"),
        writeFails("SMALLDATETIME", STAMP, 1704067199000000L, "has seconds", TRUNCATE),
        writes("SMALLDATETIME", STAMP, 1704067199000000L, "'2023-12-31T23:59:00'").truncating(),
        writeFails("SMALLDATETIME", STRING, "2079-06-07", "outside the range"),
        writeFails("DATETIME2(3)", STAMP, 1704067199999900L, TRUNCATE),
        writeFails("DATETIME2(7)", DATETIME, "2023-12-31T23:59:59.99999999", TRUNCATE),
        writeFails("TIME(0)", TIME, 86399999999L, TRUNCATE),
        writeFails("DATE", DATE, -735160, "outside the range"),
        readFails("DATETIME2(7)", "'2020-01-01T00:00:00.0000001'", STAMP, "onPrecisionLoss=micros", "the type datetime"),
        never("DATE", TIME));
  }

  @TestFactory
  Stream<DynamicNode> numbers() {
    return TypeCase.on(Product.MSSQL,
        roundTrip("BIT", "1", BOOLEAN, true),
        roundTrip("TINYINT", "255", INT, 255),
        roundTrip("SMALLINT", "-32768", INT, -32768),
        roundTrip("INT", "2147483647", INT, Integer.MAX_VALUE),
        roundTrip("BIGINT", "-9223372036854775808", LONG, Long.MIN_VALUE),
        roundTrip("DECIMAL(12,2)", "-1234567890.10", decimal(12, 2), unscaled("-123456789010")),
        roundTrip("NUMERIC(38,0)", "9".repeat(38), decimal(38, 0), unscaled("9".repeat(38))),
        roundTrip("DECIMAL(38,38)", "0." + "0".repeat(37) + "1", decimal(38, 38), unscaled("1")),
        roundTrip("MONEY", "-922337203685477.5808", decimal(19, 4), unscaled("-9223372036854775808")),
        roundTrip("SMALLMONEY", "214748.3647", decimal(10, 4), unscaled("2147483647")),
        roundTrip("REAL", "1.2345678", FLOAT, 1.2345678f),
        roundTrip("FLOAT", "0.30000000000000004e0", DOUBLE, 0.30000000000000004),
        onRequest("MONEY", "0.10", DOUBLE, 0.1),
        onRequest("DECIMAL(12,2)", "42", INT, 42),
        writeFails("TINYINT", INT, -1, "outside the range 0 to 255"),
        writeFails("BIT", INT, 2, "neither 0 nor 1"),
        writeFails("MONEY", STRING, "1.00005", TRUNCATE),
        writeFails("SMALLMONEY", STRING, "214748.3648", "outside the range"),
        writeFails("DECIMAL(5,2)", DOUBLE, 1.005, TRUNCATE),
        writeFails("FLOAT", DOUBLE, Double.NaN, "not a finite number"),
        writeFails("FLOAT", DOUBLE, Double.MIN_VALUE, "too close to zero"),
        writeFails("REAL", FLOAT, Float.MIN_VALUE, "too close to zero"));
  }

  @TestFactory
  Stream<DynamicNode> textAndBinary() {
    return TypeCase.on(Product.MSSQL,
        roundTrip("NVARCHAR(4)", "N'é😀 '", STRING, "é😀 "),
        roundTrip("NVARCHAR(MAX)", "N'" + "ж".repeat(5000) + "'", STRING, "ж".repeat(5000)).named("5000 characters"),
        roundTrip("NVARCHAR(MAX)", "N''", STRING, ""),
        roundTrip("NCHAR(2)", "N'ж\uFFFD'", STRING, "ж\uFFFD"),
        roundTrip("VARCHAR(3)", "N'é€'''", STRING, "é€'"),
        roundTrip("CHAR(2)", "'ab'", STRING, "ab"),
        roundTrip("TEXT", "'text'", STRING, "text"),
        roundTrip("NTEXT", "N'ж'", STRING, "ж"),
        roundTrip("XML", "N'<a>é</a>'", STRING, "<a>é</a>"),
        roundTrip("UNIQUEIDENTIFIER", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", STRING, "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"),
        roundTrip("SQL_VARIANT", "N'ж'", STRING, "ж"),
        infers("SQL_VARIANT", "CAST(42 AS INT)", STRING, "42"),
        infers("SQL_VARIANT", "CAST(0.30000000000000004e0 AS FLOAT)", STRING, "0.30000000000000004"),
        infers("SQL_VARIANT", "CAST(0.000000010 AS DECIMAL(9,9))", STRING, "0.000000010"),
        readFails("SQL_VARIANT", "CAST('2018-11-04T00:15:00' AS DATETIME)", STRING, "cast it"),
        roundTrip("BINARY(3)", "0x00FF00", BYTES, hex("00ff00")),
        roundTrip("VARBINARY(MAX)", "0x" + "5C".repeat(9000), BYTES, hex("5c".repeat(9000))).named("9000 bytes"),
        roundTrip("IMAGE", "0x00FF", BYTES, hex("00ff")),
        roundTrip("GEOMETRY", "0x" + POINT, BYTES, hex(POINT)),
        roundTrip("GEOGRAPHY", "0x" + POINT, BYTES, hex(POINT)),
        writes("GEOMETRY", STRING, "POINT(3 40)", "'POINT(3 40)'"),
        roundTrip("HIERARCHYID", "0x58", BYTES, hex("58")),
        readFails("VARCHAR(3)", "CHAR(129)", STRING, "no character", INVALID),
        readFails("NVARCHAR(3)", "NCHAR(55357)", STRING, "no character"),
        writeFails("VARCHAR(3)", STRING, "ж", "windows-1252 lacks"),
        writeFails("TEXT", STRING, "ā", "windows-1252 lacks"),
        writeFails("VARCHAR(3)", STRING, "abc ", "longer than 3 bytes"),
        writeFails("VARCHAR(3) COLLATE Latin1_General_100_CI_AS_SC_UTF8", STRING, "жж", "longer than 3 bytes"),
        writeFails("NVARCHAR(1)", STRING, "😀", "longer than 1 UTF-16"),
        writeFails("UNIQUEIDENTIFIER", STRING, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11-more", "GUID"),
        writeFails("BINARY(3)", BYTES, hex("01"), "padded"),
        never("UNIQUEIDENTIFIER", LONG));
  }
  // spotless:on
}
