package dev.isochron.it.conformance;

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
import static dev.isochron.it.engine.Fields.row;
import static dev.isochron.it.engine.Fields.schema;
import static dev.isochron.it.engine.Fields.unscaled;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;

/**
 * A field of every type that a column can hold, each with a value at the edge of what careless
 * types keep.
 */
final class EveryField {
  static final Schema SCHEMA =
      schema(
          "k",
          STRING,
          "flag",
          BOOLEAN,
          "small",
          INT,
          "large",
          LONG,
          "single",
          FLOAT,
          "twice",
          DOUBLE,
          "amount",
          decimal(38, 9),
          "huge",
          decimal(80, 40),
          "words",
          STRING,
          "octets",
          BYTES,
          "on_day",
          DATE,
          "at_time",
          TIME,
          "at_ms",
          TIME_MS,
          "clock",
          DATETIME,
          "stamp",
          STAMP,
          "stamp_ms",
          STAMP_MS);

  /** 2040-02-29T23:59:59.999999Z. */
  static final long MICROS_OF_2040 = 2_214_172_799_999_999L;

  private EveryField() {}

  static StructuredRecord withKey(String key) {
    return row(
        SCHEMA,
        key,
        true,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        0.1f,
        Double.MAX_VALUE,
        unscaled("9".repeat(38)),
        unscaled("-" + "9".repeat(80)),
        "😀 ".repeat(5000),
        hex("00ff".repeat(5000)),
        2_932_896,
        86_399_999_999L,
        86_399_999,
        "2018-11-04T00:30:00.000001",
        MICROS_OF_2040,
        -1L);
  }
}
