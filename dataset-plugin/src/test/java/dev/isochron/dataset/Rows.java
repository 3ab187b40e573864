package dev.isochron.dataset;

import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short names for schemas and records. */
public final class Rows {
  public static final Schema INT = Schema.of(Schema.Type.INT);
  public static final Schema LONG = Schema.of(Schema.Type.LONG);
  public static final Schema STRING = Schema.of(Schema.Type.STRING);
  public static final Schema DATE = Schema.of(Schema.LogicalType.DATE);
  public static final Schema TIME = Schema.of(Schema.LogicalType.TIME_MICROS);
  public static final Schema STAMP = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
  public static final Schema DATETIME = Schema.of(Schema.LogicalType.DATETIME);

  private Rows() {}

  /** Takes names and types in turn. */
  public static Schema record(String name, Object... namesAndTypes) {
    return Schema.recordOf(
        name,
        IntStream.range(0, namesAndTypes.length / 2)
            .mapToObj(
                i ->
                    Schema.Field.of(
                        (String) namesAndTypes[2 * i], (Schema) namesAndTypes[2 * i + 1]))
            .toList());
  }

  public static StructuredRecord row(Schema schema, Object... values) {
    Iterator<Schema.Field> fields = schema.getFields().iterator();
    StructuredRecord.Builder record = StructuredRecord.builder(schema);
    Arrays.asList(values).forEach(value -> record.set(fields.next().getName(), value));
    return record.build();
  }

  public static long micros(String instant) {
    Instant parsed = Instant.parse(instant);
    return parsed.getEpochSecond() * 1_000_000 + parsed.getNano() / 1000;
  }

  /** A value as a record stores it, with bytes in hex. */
  public static String show(Object value) {
    if (value instanceof StructuredRecord record) {
      return record.getSchema().getFields().stream()
          .map(field -> field.getName() + "=" + show(record.get(field.getName())))
          .collect(Collectors.joining(" ", "(", ")"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + ":" + show(entry.getValue()))
          .sorted()
          .toList()
          .toString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Rows::show).toList().toString();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }
}
