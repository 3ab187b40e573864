package dev.isochron.it.conformance;

import static dev.isochron.it.conformance.TypeCase.cannotBeWritten;
import static dev.isochron.it.conformance.TypeCase.never;
import static dev.isochron.it.conformance.TypeCase.onRequest;
import static dev.isochron.it.conformance.TypeCase.readFails;
import static dev.isochron.it.conformance.TypeCase.roundTrip;
import static dev.isochron.it.conformance.TypeCase.writeFails;
import static dev.isochron.it.engine.Fields.BOOLEAN;
import static dev.isochron.it.engine.Fields.BYTES;
import static dev.isochron.it.engine.Fields.DATE;
import static dev.isochron.it.engine.Fields.DATETIME;
import static dev.isochron.it.engine.Fields.DOUBLE;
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
class BigQueryTypesIT {
  private static final String TRUNCATE = "onPrecisionLoss";

  // spotless:off
  @TestFactory
  Stream<DynamicNode> datesAndTimes() {
    return TypeCase.on(Product.BIGQUERY,
        roundTrip("TIMESTAMP", "'2023-05-06 07:08:09.123456+05:45'", STAMP, 1683336189123456L),
        roundTrip("TIMESTAMP", "'0001-01-01 00:00:00+00'", STAMP, -62135596800000000L),
        roundTrip("DATETIME", "'2011-12-30 12:00:00.000001'", STAMP, 1325246400000001L),
        roundTrip("DATETIME", "'9999-12-31 23:59:59.999999'", STAMP, 253402300799999999L),
        roundTrip("DATE", "'1582-10-10'", DATE, -141432),
        roundTrip("TIME", "'23:59:59.999999'", TIME, 86399999999L),
        roundTrip("DATETIME", "'2018-02-17 23:20:00'", STAMP, 1518916800000000L).in("America/Sao_Paulo"),
        roundTrip("TIMESTAMP", "'2018-02-18 02:20:00+00'", STAMP, 1518920400000000L).in("America/Sao_Paulo"),
        onRequest("TIMESTAMP", "'1969-12-31 23:59:59.999+00'", STAMP_MS, -1L),
        onRequest("DATETIME", "'2018-11-04 00:15:00'", DATETIME, "2018-11-04T00:15:00"),
        onRequest("TIME", "'10:11:12.345'", TIME_MS, 36672345),
        readFails("TIME", "'10:11:12.345678'", TIME_MS, TRUNCATE),
        writeFails("DATETIME", DATETIME, "2023-12-31T23:59:59.9999999", TRUNCATE),
        writeFails("DATE", DATE, -735160, "outside the range"),
        writeFails("TIMESTAMP", STAMP, Long.MAX_VALUE, "outside the range"),
        never("DATE", TIME));
  }

  @TestFactory
  Stream<DynamicNode> everythingElse() {
    return TypeCase.on(Product.BIGQUERY,
        roundTrip("BOOL", "TRUE", BOOLEAN, true),
        roundTrip("INT64", "-9223372036854775808", LONG, Long.MIN_VALUE),
        roundTrip("FLOAT64", "0.30000000000000004", DOUBLE, 0.30000000000000004),
        roundTrip("FLOAT64", "CAST('NaN' AS FLOAT64)", DOUBLE, Double.NaN),
        roundTrip("NUMERIC", "NUMERIC '-0.000000001'", decimal(38, 9), unscaled("-1")),
        roundTrip("BIGNUMERIC", "BIGNUMERIC '5e38'", decimal(77, 38), unscaled("5" + "0".repeat(76))),
        roundTrip("STRING", "'é😀'", STRING, "é😀"),
        roundTrip("JSON", "JSON '{\"a\":1}'", STRING, "{\"a\":1}"),
        writeFails("JSON", STRING, "[{\"a\":1,\"b\":{},\"\\u0061\":2}]", "the key 'a' twice"),
        roundTrip("BYTES", "FROM_HEX('00ff')", BYTES, hex("00ff")),
        cannotBeWritten("GEOGRAPHY", BYTES),
        writeFails("NUMERIC", STRING, "0.0000000001", TRUNCATE),
        writeFails("NUMERIC(5, 2)", DOUBLE, 1.005, TRUNCATE),
        writeFails("BIGNUMERIC", STRING, "6e38", "outside the range"),
        writeFails("FLOAT64", DOUBLE, -0.0, "sign", TRUNCATE),
        writeFails("STRING(2)", STRING, "abc", "longer than 2 characters"));
  }
  // spotless:on
}
