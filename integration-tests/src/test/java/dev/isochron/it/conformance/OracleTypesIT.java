package dev.isochron.it.conformance;

import static dev.isochron.it.conformance.TypeCase.cannotBeWritten;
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
import static dev.isochron.it.engine.Fields.decimal;
import static dev.isochron.it.engine.Fields.hex;
import static dev.isochron.it.engine.Fields.unscaled;

import dev.isochron.it.servers.Product;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

@Tag("stand-in")
class OracleTypesIT {
  private static final String TRUNCATE = "onPrecisionLoss";
  private static final String INVALID = "onInvalidValue";
  private static final String ZONED = "TIMESTAMP WITH TIME ZONE";
  private static final String LOCAL = "TIMESTAMP WITH LOCAL TIME ZONE";
  private static final String DAYS = "INTERVAL DAY TO SECOND";
  private static final String YEARS = "INTERVAL YEAR TO MONTH";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(Product.ORACLE,
        roundTrip("DATE", "'2023-03-12 02:45:10'", STAMP, 1678589110000000L),
        roundTrip("DATE", "'2018-11-04 00:15:00'", STAMP, 1541290500000000L),
        roundTrip("DATE", "'0001-01-01 00:00:00'", STAMP, -62135596800000000L),
        roundTrip("DATE", "'1582-10-04 00:00:00'", STAMP, -12220243200000000L),
        roundTrip("TIMESTAMP", "'2011-12-30 12:00:00.000001'", STAMP, 1325246400000001L),
        roundTrip("TIMESTAMP", "'1986-01-01 00:10:00.0'", STAMP, 504922200000000L),
        roundTrip("TIMESTAMP", "'1969-12-31 23:59:58.499999'", STAMP, -1500001L),
        onRequest("DATE", "'-0044-03-15 00:00:00'", DATE, -735160),
        onRequest("DATE", "'2023-03-12 02:45:10'", DATETIME, "2023-03-12T02:45:10"),
        onRequest("DATE", "'1500-02-29 10:00:00'", STRING, "1500-02-29T10:00:00"),
        onRequest("TIMESTAMP", "'1500-02-29 10:00:00.25'", STRING, "1500-02-29T10:00:00.25"),
        onRequest("TIMESTAMP(9)", "'9999-12-31 23:59:59.999999999'", DATETIME, "9999-12-31T23:59:59.999999999"),
        onRequest("TIMESTAMP(3)", "'1969-12-31 23:59:59.999'", STAMP_MS, -1L),
        reads("TIMESTAMP(9)", "'1969-12-31 23:59:59.999999999'", STAMP, -1L).toMicros(),
        roundTrip("DATE", "'2018-02-17 23:20:00'", STAMP, 1518916800000000L).in("America/Sao_Paulo"),
        readFails("DATE", "'1500-02-29 10:00:00'", STAMP, "'1500-02-29T10:00:00'", INVALID),
        readFails("DATE", "'2023-03-12 02:45:10'", DATE, "time of day", TRUNCATE),
        writeFails("DATE", STAMP, 1704067199700000L, TRUNCATE),
        writes("DATE", STAMP, 1704067199700000L, "'2023-12-31 23:59:59'").truncating(),
        writeFails("TIMESTAMP(3)", STAMP, 1689328800123456L, TRUNCATE),
        writeFails("DATE", DATE, -141432, "calendar lacks"),
        writeFails("DATE", DATE, 2932897, "outside the range"),
        writeFails("DATE", STRING, "1900-02-29T00:00:00", "calendar"),
        writeFails("DATE", STRING, "1500-02-29T00:00:00.5", "calendar"),
        never("DATE", TIME));
  }

  @TestFactory
  Stream<DynamicNode> zones() {
    return TypeCase.on(Product.ORACLE,
        infers(ZONED, "'2023-07-01 12:00:00.123456 +05:30'", STAMP, 1688193000123456L),
        infers(ZONED, "'2023-07-01 12:00:00.123456 Asia/Kolkata'", STAMP, 1688193000123456L),
        writes(ZONED, STAMP, 1688193000123456L, "'2023-07-01 06:30:00.123456 +00:00'"),
        roundTrip(LOCAL, "TIMESTAMP '2023-07-01 12:00:00.123456 +05:30'", STAMP, 1688193000123456L),
        roundTrip(LOCAL, "TIMESTAMP '2023-07-01 12:00:00.123456 Asia/Kolkata'", STAMP, 1688193000123456L),
        onRequest(ZONED, "'2023-07-01 12:00:00.123456 +05:30'", STRING, "2023-07-01T12:00:00.123456+05:30"),
        onRequest(ZONED, "'2023-07-01 12:00:00.123456 Asia/Kolkata'", STRING, "2023-07-01T12:00:00.123456+05:30[Asia/Kolkata]"),
        onRequest(ZONED, "'2018-01-15 12:00:00.0 America/Sao_Paulo'", STRING, "2018-01-15T12:00:00-02:00[America/Sao_Paulo]"),
        onRequest(ZONED, "'2023-07-01 12:00:00.0 -03:30'", STRING, "2023-07-01T12:00:00-03:30"),
        roundTrip(ZONED, "'2018-11-04 00:15:00.0 +00:00'", STAMP, 1541290500000000L),
        onRequest(ZONED, "'1969-12-31 23:59:59.999 +00:00'", STAMP_MS, -1L),
        onRequest(ZONED, "'2023-07-14 15:45:00.0 +05:45'", DATETIME, "2023-07-14T15:45:00").in("Asia/Kathmandu"),
        onRequest(LOCAL, "TIMESTAMP '2023-07-14 15:45:00.0 +05:45'", DATETIME, "2023-07-14T10:00:00"),
        onRequest(LOCAL, "TIMESTAMP '2023-07-14 15:45:00.0 +05:45'", STRING, "2023-07-14T10:00:00Z"),
        writes(ZONED, STRING, "2023-07-01 12:00:00.65 Asia/Kolkata", "'2023-07-01 12:00:00.65 Asia/Kolkata'"),
        writes(LOCAL, STRING, "2019-07-15 15:57:46.65 GMT", "TIMESTAMP '2019-07-15 15:57:46.65 +00:00'"),
        writes(ZONED, STRING, "2019-07-15 15:57:46.65 -5:00", "'2019-07-15 15:57:46.65 -05:00'"),
        writeFails(ZONED, STRING, "2018-02-17 23:20:00 America/Sao_Paulo", "skips or repeats"),
        writeFails(ZONED, STRING, "2023-07-01T12:00:00+01:00:30", "offset", TRUNCATE),
        writeFails(ZONED, STRING, "9999-12-31T23:00:00-05:00", "outside the range"),
        writeFails(ZONED, STRING, "2023-07-01T12:00:00+05:30[Mars/Olympus]", "ISO 8601"),
        writeFails("TIMESTAMP(0) WITH LOCAL TIME ZONE", STAMP, 1L, TRUNCATE));
  }

  @TestFactory
  Stream<DynamicNode> intervals() {
    return TypeCase.on(Product.ORACLE,
        roundTrip(DAYS, "'-0 02:30:00.5'", STRING, "PT-2H-30M-0.5S"),
        onRequest(DAYS, "'-0 02:30:00.5'", LONG, -9000500000L),
        roundTrip(DAYS, "'-0 00:00:01'", STRING, "PT-1S"),
        roundTrip(DAYS, "'-1 00:00:01'", STRING, "P-1DT-1S"),
        roundTrip("INTERVAL DAY(9) TO SECOND(9)", "'999999999 23:59:59.999999999'", STRING, "P999999999DT23H59M59.999999999S"),
        roundTrip(YEARS, "'-1-2'", STRING, "P-1Y-2M"),
        writes(DAYS, STRING, "PT49H", "'2 01:00:00'"),
        writes(DAYS, STRING, "P1DT-1H", "'0 23:00:00'"),
        writes(DAYS, STRING, "-23 3:2:10.5", "'-23 03:02:10.5'"),
        writes(YEARS, STRING, "-30-5", "'-30-5'"),
        writes(YEARS, STRING, "P14M", "'1-2'"),
        readFails(YEARS, "'0-1'", LONG, "months", INVALID),
        readFails("INTERVAL YEAR(9) TO MONTH", "'999999999-11'", STRING, "overflows"),
        writeFails(DAYS, STRING, "P1M", "months"),
        writeFails(DAYS, STRING, "P100D", "2 leading digits"),
        writeFails(DAYS, STRING, "PT0.0000001S", TRUNCATE),
        writeFails(YEARS, STRING, "P1M1D", TRUNCATE),
        writeFails(YEARS, STRING, "P100Y", "2 leading digits"));
  }

  @TestFactory
  Stream<DynamicNode> numbers() {
    return TypeCase.on(Product.ORACLE,
        roundTrip("NUMBER", "0.1234567890123456789012345", STRING, "0.1234567890123456789012345"),
        roundTrip("NUMBER", "1E40", STRING, "1" + "0".repeat(40)),
        roundTrip("NUMBER", "1234567890".repeat(3) + "1234567891", STRING, "1234567890".repeat(3) + "1234567891"),
        roundTrip("NUMBER", "-1E-130", STRING, "-0." + "0".repeat(129) + "1"),
        roundTrip("NUMBER(12,2)", "-1234567890.1", decimal(12, 2), unscaled("-123456789010")),
        roundTrip("NUMBER(3,-2)", "99900", decimal(5, 0), unscaled("99900")),
        roundTrip("NUMBER(2,5)", "0.00012", decimal(5, 5), unscaled("12")),
        roundTrip("INTEGER", "9".repeat(38), decimal(38, 0), unscaled("9".repeat(38))),
        roundTrip("FLOAT", "0.1", STRING, "0.1"),
        roundTrip("BINARY_FLOAT", "1.2345678f", FLOAT, 1.2345678f),
        roundTrip("BINARY_DOUBLE", "4.9e-324d", DOUBLE, Double.MIN_VALUE),
        roundTrip("BINARY_DOUBLE", "'NaN'", DOUBLE, Double.NaN),
        roundTrip("BOOLEAN", "TRUE", BOOLEAN, true),
        onRequest("NUMBER", "1.5", decimal(5, 2), unscaled("150")),
        onRequest("FLOAT", "0.1", DOUBLE, 0.1),
        onRequest("NUMBER(19)", "9223372036854775807", LONG, Long.MAX_VALUE),
        readFails("NUMBER", "0.1234567890123456789012345", decimal(38, 9), TRUNCATE),
        writeFails("NUMBER", STRING, "1" + "0".repeat(38) + ".1", "39 significant digits", TRUNCATE),
        writeFails("NUMBER", STRING, "1E126", "range"),
        writeFails("NUMBER", DOUBLE, 1e-131, "range"),
        writeFails("INTEGER", DOUBLE, 1.5, TRUNCATE),
        writeFails("NUMBER(5,2)", DOUBLE, 1.005, TRUNCATE),
        writeFails("FLOAT(5)", INT, 123, "2 significant digits", TRUNCATE),
        writeFails("BINARY_DOUBLE", DOUBLE, -0.0, "sign", TRUNCATE));
  }

  @TestFactory
  Stream<DynamicNode> textAndBinary() {
    return TypeCase.on(Product.ORACLE,
        roundTrip("VARCHAR2(3 CHAR)", "'é😀 '", STRING, "é😀 "),
        roundTrip("CHAR(2)", "'ab'", STRING, "ab"),
        roundTrip("NVARCHAR2(3)", "N'ж😀'", STRING, "ж😀"),
        roundTrip("CLOB", "'text'", STRING, "text"),
        roundTrip("NCLOB", "N'ж'", STRING, "ж"),
        roundTrip("CLOB", "EMPTY_CLOB()", STRING, ""),
        roundTrip("JSON", "'{\"a\":1}'", STRING, "{\"a\":1}"),
        writes("JSON", STRING, "[{\"a\":{\"a\":1}},{\"a\":2}]", "'[{\"a\":{\"a\":1}},{\"a\":2}]'"),
        writeFails("JSON", STRING, "[{\"a\":1,\"b\":{},\"\\u0061\":2}]", "the key 'a' twice"),
        roundTrip("XMLTYPE", "XMLTYPE('<a>é</a>')", STRING, "<a>é</a>"),
        roundTrip("ROWID", "'AAAAECAABAAAAgiAAA'", STRING, "AAAAECAABAAAAgiAAA"),
        infers("LONG", "'text'", STRING, "text"),
        roundTrip("RAW(3)", "HEXTORAW('00FF00')", BYTES, hex("00ff00")),
        roundTrip("BLOB", "HEXTORAW('00FF')", BYTES, hex("00ff")),
        roundTrip("BLOB", "EMPTY_BLOB()", BYTES, hex("")),
        infers("LONG RAW", "HEXTORAW('00FF')", BYTES, hex("00ff")),
        infers("BFILE", "NULL", BYTES, null),
        cannotBeWritten("BFILE", BYTES),
        writeFails("VARCHAR2(3 BYTE)", STRING, "éé", "longer than 3 bytes"),
        writeFails("VARCHAR2(3 CHAR)", STRING, "abc ", "longer than 3 characters"),
        writeFails("NVARCHAR2(1)", STRING, "😀", "longer than 1 UTF-16"),
        writeFails("JSON", STRING, "[0." + "123456789".repeat(5) + "]", "holds the number", TRUNCATE),
        writeFails("RAW(1)", BYTES, hex("0102"), "longer than 1 bytes"),
        writeFails("VARCHAR2(3)", STRING, "", "NULL", "emptyStringAsNull"),
        writeFails("RAW(3)", BYTES, new byte[0], "NULL", "emptyStringAsNull"));
  }
  // spotless:on
}
