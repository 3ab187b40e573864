package dev.isochron.it.conformance;

import static dev.isochron.it.conformance.TypeCase.infers;
import static dev.isochron.it.conformance.TypeCase.never;
import static dev.isochron.it.conformance.TypeCase.onRequest;
import static dev.isochron.it.conformance.TypeCase.roundTrip;
import static dev.isochron.it.conformance.TypeCase.writeFails;
import static dev.isochron.it.engine.Fields.BOOLEAN;
import static dev.isochron.it.engine.Fields.BYTES;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DOUBLE;
import static dev.isochron.it.engine.Fields.FLOAT;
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
class SpannerTypesIT {
  private static final String TRUNCATE = "onPrecisionLoss";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(Product.SPANNER,
        roundTrip("TIMESTAMP", "'2023-05-06 07:08:09.123456+05:45'", STAMP, 1683336189123456L),
        roundTrip("TIMESTAMP", "'1969-12-31 23:59:58.499999+00'", STAMP, -1500001L),
        roundTrip("TIMESTAMP", "'0001-01-01 00:00:00+00'", STAMP, -62135596800000000L),
        roundTrip("TIMESTAMP", "'1582-10-10 00:00:00+00'", STAMP, -12219724800000000L),
        roundTrip("TIMESTAMP", "'2011-12-30 12:00:00+00'", STAMP, 1325246400000000L),
        roundTrip("DATE", "'0001-01-01'", DATE, -719162),
        roundTrip("DATE", "'1582-10-10'", DATE, -141432),
        roundTrip("DATE", "'2011-12-30'", DATE, 15338),
        onRequest("TIMESTAMP", "'9999-12-31 23:59:59.999999999+00'", STRING, "9999-12-31T23:59:59.999999999Z"),
        onRequest("TIMESTAMP", "'1969-12-31 23:59:59.999+00'", STAMP_MS, -1L),
        infers("TIMESTAMP", "'1969-12-31 23:59:59.999999999+00'", STAMP, -1L).toMicros(),
        writeFails("DATE", DATE, -735160, "outside the range"),
        writeFails("TIMESTAMP", STAMP, Long.MAX_VALUE, "outside the range"),
        never("DATE", TIME));
  }

  @TestFactory
  Stream<DynamicNode> everythingElse() {
    return TypeCase.on(Product.SPANNER,
        roundTrip("BOOL", "TRUE", BOOLEAN, true),
        roundTrip("INT64", "-9223372036854775808", LONG, Long.MIN_VALUE),
        roundTrip("FLOAT32", "CAST('1.2345678' AS FLOAT32)", FLOAT, 1.2345678f),
        roundTrip("FLOAT64", "0.30000000000000004", DOUBLE, 0.30000000000000004),
        roundTrip("FLOAT64", "CAST('NaN' AS FLOAT64)", DOUBLE, Double.NaN),
        roundTrip("NUMERIC", "NUMERIC '-" + "9".repeat(29) + ".000000001'", decimal(38, 9), unscaled("-" + "9".repeat(29) + "000000001")),
        roundTrip("NUMERIC", "NUMERIC '0.000000001'", decimal(38, 9), unscaled("1")),
        roundTrip("STRING(MAX)", "'é😀'", STRING, "é😀"),
        roundTrip("JSON", "JSON '{\"a\":1}'", STRING, "{\"a\":1}"),
        writeFails("JSON", STRING, "[{\"a\":1,\"b\":{},\"\\u0061\":2}]", "the key 'a' twice"),
        roundTrip("BYTES(MAX)", "FROM_HEX('00ff')", BYTES, hex("00ff")),
        writeFails("NUMERIC", STRING, "0.0000000001", TRUNCATE),
        writeFails("STRING(2)", STRING, "abc", "longer than 2 characters"),
        writeFails("BYTES(1)", BYTES, hex("0102"), "longer than 1 bytes"));
  }
  // spotless:on
}
