package dev.isochron.dataset.schema;

import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The one schema that holds the rows of several. Fields come and go, but keep their types. */
public final class SchemaUnion {
  private SchemaUnion() {}

  /** Takes one or more record schemas, oldest first. A field that any of them lacks is nullable. */
  public static Schema of(String dataset, Collection<Schema> schemas) {
    List<Schema> distinct = schemas.stream().distinct().collect(Collectors.toList());
    return distinct.size() == 1 ? distinct.get(0) : union(distinct, FieldPath.of(dataset));
  }

  private static Schema union(List<Schema> schemas, FieldPath path) {
    List<Schema> types = parts(schemas, SchemaTypes::withoutNull);
    for (Schema type : types) {
      if (!FieldCodec.nameOf(type).equals(FieldCodec.nameOf(types.get(0)))) {
        throw path.wrongType(
            "is stored as "
                + FieldCodec.nameOf(types.get(0))
                + ", and would now be "
                + FieldCodec.nameOf(type),
            "Convert the field, give it another name, or write to a new dataset.");
      }
    }
    return Schemas.nullableIf(
        schemas.stream().anyMatch(Schema::isNullable), ofOneType(types, path));
  }

  private static Schema ofOneType(List<Schema> types, FieldPath path) {
    switch (types.get(0).getType()) {
      case RECORD:
        return record(types, path);
      case ARRAY:
        return Schema.arrayOf(union(parts(types, Schema::getComponentSchema), path));
      case MAP:
        return Schema.mapOf(
            union(parts(types, map -> map.getMapSchema().getKey()), path),
            union(parts(types, map -> map.getMapSchema().getValue()), path));
      case ENUM:
        return Schema.enumWith(
            types.stream()
                .flatMap(type -> type.getEnumValues().stream())
                .distinct()
                .collect(Collectors.toList()));
      default:
        return types.get(0);
    }
  }

  private static Schema record(List<Schema> records, FieldPath path) {
    Map<String, List<Schema>> byName = new LinkedHashMap<>();
    for (Schema record : records) {
      for (Schema.Field field : record.getFields()) {
        byName.computeIfAbsent(field.getName(), name -> new ArrayList<>()).add(field.getSchema());
      }
    }
    List<Schema.Field> fields = new ArrayList<>();
    byName.forEach(
        (name, types) ->
            fields.add(
                Schema.Field.of(
                    name,
                    Schemas.nullableIf(
                        types.size() < records.size(), union(types, path.child(name))))));
    // CDAP treats records with the same name as one type, so a nested one is named by its content.
    String suffix = path.isRow() ? "" : "_" + Schema.recordOf(fields).getRecordName();
    return Schema.recordOf(records.get(records.size() - 1).getRecordName() + suffix, fields);
  }

  private static List<Schema> parts(List<Schema> types, UnaryOperator<Schema> part) {
    return types.stream().map(part).collect(Collectors.toList());
  }
}
