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
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The standard dialect, on H2. */
class StandardTypesIT {
  private static final String TRUNCATE = "onPrecisionLoss";
  private static final ValueRules MICROS =
      ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.MICROS);
  private static final String ZONED = "TIMESTAMP(9) WITH TIME ZONE";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(Product.H2,
        roundTrip("DATE", "'1582-10-10'", DATE, -141432),
        roundTrip("DATE", "'-0043-03-15'", DATE, -735160),
        roundTrip("DATE", "'2011-12-30'", DATE, 15338),
        roundTrip("TIME(6)", "'10:11:12.345678'", TIME, 36672345678L),
        roundTrip("TIMESTAMP", "'2018-11-04 00:15:00.000001'", STAMP, 1541290500000001L),
        roundTrip("TIMESTAMP", "'1986-01-01 00:10:00'", STAMP, 504922200000000L),
        roundTrip(ZONED, "'2023-05-06 07:08:09.123456+05:45'", STAMP, 1683336189123456L),
        roundTrip("TIME(6) WITH TIME ZONE", "'10:11:12.345678+05:45'", STRING, "10:11:12.345678+05:45"),
        onRequest(ZONED, "'2023-05-06 07:08:09.123456789+05:45'", STRING, "2023-05-06T07:08:09.123456789+05:45"),
        onRequest("TIMESTAMP(9)", "'9999-12-31 23:59:59.999999999'", DATETIME, "9999-12-31T23:59:59.999999999"),
        onRequest("TIMESTAMP(3)", "'1969-12-31 23:59:59.999'", STAMP_MS, -1L),
        onRequest("TIME(3)", "'10:11:12.345'", TIME_MS, 36672345),
        reads("TIMESTAMP(9)", "'9999-12-31 23:59:59.9999999'", STAMP, 253402300799999999L).toMicros(),
        reads(ZONED, "'1969-12-31 23:59:59.9999999+00'", STAMP, -1L).toMicros(),
        reads("TIME(9)", "'23:59:59.999999999'", TIME, 86399999999L).toMicros(),
        readFails("TIMESTAMP(9)", "'2020-01-01 00:00:00.0000001'", STAMP, "below a microsecond", "onPrecisionLoss=micros", "the type datetime"),
        readFails("TIME(9)", "'00:00:00.1234567'", TIME, "onPrecisionLoss=micros", "the type string"),
        readFails("TIMESTAMP(9)", "'2020-01-01 00:00:00.0000001'", STAMP_MS, TRUNCATE),
        readFails("DATE", "'999999999-01-01'", DATE, "overflows"),
        writeFails("TIMESTAMP(0)", STAMP, 1704067199700000L, TRUNCATE),
        writeFails("TIME", TIME, 500000L, TRUNCATE),
        writeFails("TIMESTAMP", STAMP, 1518920400000000L, "America/Sao_Paulo repeats", TRUNCATE).in("America/Sao_Paulo"),
        writes("TIMESTAMP", STAMP, 1518920400000000L, "'2018-02-17 23:20:00'").in("America/Sao_Paulo").truncating(),
        readFails(ZONED, "'2018-02-18 02:20:00+00'", DATETIME, "repeats").in("America/Sao_Paulo"),
        writeFails("TIMESTAMP(6)", DATETIME, "2020-01-01T00:00:00.1234567", "onPrecisionLoss=micros"),
        writes("TIMESTAMP(6)", DATETIME, "2020-01-01T00:00:00.1234567", "'2020-01-01 00:00:00.123456'").toMicros(),
        writeFails("TIMESTAMP(5)", DATETIME, "2020-01-01T00:00:00.1234567", "onPrecisionLoss to truncate").with(MICROS),
        writeFails("DECIMAL(3,1)", STRING, "0.15", "onPrecisionLoss to truncate").with(MICROS),
        writes("TIMESTAMP(0)", STAMP, 1704067199700000L, "'2023-12-31 23:59:59'").truncating());
  }

  @TestFactory
  Stream<DynamicNode> everythingElse() {
    return TypeCase.on(Product.H2,
        roundTrip("BOOLEAN", "TRUE", BOOLEAN, true),
        roundTrip("TINYINT", "-128", INT, -128),
        roundTrip("SMALLINT", "32767", INT, 32767),
        roundTrip("INT", "-2147483648", INT, Integer.MIN_VALUE),
        roundTrip("BIGINT", "9223372036854775807", LONG, Long.MAX_VALUE),
        roundTrip("DECIMAL(12,2)", "-0.10", decimal(12, 2), unscaled("-10")),
        roundTrip("NUMERIC", "1E40", STRING, "1" + "0".repeat(40)),
        roundTrip("DECFLOAT", "1E-40", STRING, "0." + "0".repeat(39) + "1"),
        roundTrip("DECFLOAT", "'NaN'", STRING, "NaN"),
        roundTrip("REAL", "1.2345678", FLOAT, 1.2345678f),
        roundTrip("FLOAT(20)", "1.2345678", FLOAT, 1.2345678f),
        roundTrip("DOUBLE PRECISION", "0.30000000000000004", DOUBLE, 0.30000000000000004),
        roundTrip("VARCHAR(9)", "'é😀'''", STRING, "é😀'"),
        roundTrip("CLOB", "'text'", STRING, "text"),
        roundTrip("UUID", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", STRING, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
        roundTrip("JSON", "JSON '{\"a\":1}'", STRING, "{\"a\":1}"),
        roundTrip("ENUM('a', 'b')", "'b'", STRING, "b"),
        roundTrip("BINARY(2)", "X'00FF'", BYTES, hex("00ff")),
        roundTrip("BLOB", "X'00FF'", BYTES, hex("00ff")),
        writeFails("DECIMAL(5,2)", DOUBLE, 1.005, TRUNCATE),
        writeFails("NUMERIC", STRING, "1.5", TRUNCATE),
        writeFails("REAL", FLOAT, -0f, "sign", TRUNCATE),
        writeFails("DOUBLE PRECISION", DOUBLE, -0d, "sign", TRUNCATE),
        writeFails("DECFLOAT(3)", INT, 1234, TRUNCATE),
        writeFails("VARCHAR(2)", STRING, "abc", "longer than 2 characters"),
        writeFails("ENUM('a', 'b')", STRING, "A", "members"),
        writeFails("INT", LONG, 2147483648L, "outside the range"),
        never("BOOLEAN", DATE));
  }
  // spotless:on
}
