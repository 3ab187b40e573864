package dev.isochron.it.engine;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Short names for schemas, records and the values that records store. */
public final class Fields {
  public static final Schema BOOLEAN = Schema.of(Schema.Type.BOOLEAN);
  public static final Schema INT = Schema.of(Schema.Type.INT);
  public static final Schema LONG = Schema.of(Schema.Type.LONG);
  public static final Schema FLOAT = Schema.of(Schema.Type.FLOAT);
  public static final Schema DOUBLE = Schema.of(Schema.Type.DOUBLE);
  public static final Schema STRING = Schema.of(Schema.Type.STRING);
  public static final Schema BYTES = Schema.of(Schema.Type.BYTES);
  public static final Schema DATE = Schema.of(Schema.LogicalType.DATE);
  public static final Schema TIME = Schema.of(Schema.LogicalType.TIME_MICROS);
  public static final Schema TIME_MS = Schema.of(Schema.LogicalType.TIME_MILLIS);
  public static final Schema STAMP = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
  public static final Schema STAMP_MS = Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS);
  public static final Schema DATETIME = Schema.of(Schema.LogicalType.DATETIME);

  private Fields() {}

  public static Schema decimal(int precision, int scale) {
    return Schema.decimalOf(precision, scale);
  }

  /** A decimal as a record stores it: its digits, without the point. */
  public static byte[] unscaled(String digits) {
    return new BigInteger(digits).toByteArray();
  }

  public static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  /** Takes names and schemas in turn, and makes every field nullable. */
  public static Schema schema(Object... namesAndTypes) {
    List<Schema.Field> fields = new ArrayList<>();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      Schema type = Schema.nullableOf((Schema) namesAndTypes[i + 1]);
      fields.add(Schema.Field.of((String) namesAndTypes[i], type));
    }
    return Schema.recordOf("test", fields);
  }

  public static StructuredRecord row(Schema schema, Object... values) {
    StructuredRecord.Builder record = StructuredRecord.builder(schema);
    for (int i = 0; i < values.length; i++) {
      record.set(schema.getFields().get(i).getName(), values[i]);
    }
    return record.build();
  }
}
