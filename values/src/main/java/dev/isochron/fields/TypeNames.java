package dev.isochron.fields;

import io.cdap.cdap.api.data.schema.Schema;
import java.util.Locale;
import java.util.stream.Collectors;

/** CDAP's types as people write them, with all that tells two of them apart. */
public final class TypeNames {
  private TypeNames() {}

  /** Says nothing of nulls, nor of a record's fields. */
  public static String of(Schema field) {
    Schema type = field.isNullable() ? field.getNonNullable() : field;
    if (type.getLogicalType() == Schema.LogicalType.DECIMAL) {
      return "decimal(" + type.getPrecision() + "," + type.getScale() + ")";
    }
    if (type.getLogicalType() != null) {
      return lower(type.getLogicalType()).replace("_micros", "").replace('_', '-');
    }
    switch (type.getType()) {
      case ARRAY:
        return "array<" + of(type.getComponentSchema()) + ">";
      case MAP:
        return "map<"
            + of(type.getMapSchema().getKey())
            + ","
            + of(type.getMapSchema().getValue())
            + ">";
      case ENUM:
        return "enum(" + String.join(",", type.getEnumValues()) + ")";
      case UNION:
        return type.getUnionSchemas().stream()
            .filter(branch -> branch.getType() != Schema.Type.NULL)
            .map(TypeNames::of)
            .collect(Collectors.joining(",", "union<", ">"));
      default:
        return lower(type.getType());
    }
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
