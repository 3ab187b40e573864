package dev.isochron.dataset.schema;

import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Questions about CDAP's schemas. */
public final class Schemas {
  /** The most digits that Spark, Hive and DuckDB keep in a decimal. */
  private static final int USUAL_PRECISION = 38;

  private Schemas() {}

  public static Schema nullableIf(boolean isNullable, Schema type) {
    return isNullable && !type.isNullable() ? Schema.nullableOf(type) : type;
  }

  public static List<String> namesOf(Schema record) {
    return record.getFields().stream().map(Schema.Field::getName).collect(Collectors.toList());
  }

  /** Avro's maps have only string keys. Other maps are stored as lists of entries. */
  public static boolean hasTextKeys(Schema map) {
    Schema key = SchemaTypes.withoutNull(map.getMapSchema().getKey());
    return key.getType() == Schema.Type.STRING && key.getLogicalType() == null;
  }

  public static boolean isTimeOfDay(Schema type) {
    return FieldCodec.of(type).filter(field -> field.kind().equals(Kind.TIME)).isPresent();
  }

  public static boolean isWideDecimal(Schema type) {
    return type.getLogicalType() == Schema.LogicalType.DECIMAL
        && Math.max(type.getPrecision(), type.getScale()) > USUAL_PRECISION;
  }

  /** Whether a simple type at any depth passes the test. */
  public static boolean holds(Schema schema, Predicate<Schema> test) {
    Schema type = SchemaTypes.withoutNull(schema);
    switch (type.getType()) {
      case RECORD:
        return type.getFields().stream().anyMatch(field -> holds(field.getSchema(), test));
      case ARRAY:
        return holds(type.getComponentSchema(), test);
      case MAP:
        return holds(type.getMapSchema().getKey(), test)
            || holds(type.getMapSchema().getValue(), test);
      default:
        return test.test(type);
    }
  }
}
