package dev.isochron.database.stage.record;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Names;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Infers a result's schema, or checks a saved one against it. */
public final class SchemaResolver {
  private final TypeTable types;
  private final ReadSpec spec;
  private final List<Column> columns;
  private final List<String> fieldNames;
  private final List<Fault> faults = new ArrayList<>();

  public SchemaResolver(TypeTable types, ReadSpec spec, List<Column> columns) {
    this.types = types;
    this.spec = spec;
    this.columns = columns;
    this.fieldNames =
        columns.stream().map(Column::name).map(spec.fieldNaming()).collect(Collectors.toList());
  }

  /** Gives the schema, or fails with every fault at once. */
  public Schema resolve(Predicate<Column> isNullable) {
    rejectEqualNames();
    Schema schema = spec.schema() == null ? infer(isNullable) : check(spec.schema());
    FaultException.throwIfAny(faults);
    return schema;
  }

  /** The index of each field's column, for a schema from {@link #resolve}. */
  public int[] columnsOf(Schema schema) {
    return schema.getFields().stream()
        .mapToInt(field -> Names.find(field.getName(), fieldNames).getAsInt())
        .toArray();
  }

  private void rejectEqualNames() {
    for (String name : new LinkedHashSet<>(fieldNames)) {
      if (fieldNames.indexOf(name) != fieldNames.lastIndexOf(name)) {
        faults.add(
            Fault.of(
                "Two columns would both become the field '" + name + "'.",
                "Add an alias to one of them in importQuery.",
                sourceProperty()));
      }
    }
    FaultException.throwIfAny(faults);
  }

  private Schema infer(Predicate<Column> isNullable) {
    List<Schema.Field> fields = new ArrayList<>();
    if (columns.isEmpty()) {
      faults.add(
          Fault.of("There are no columns to read.", "Select at least one.", sourceProperty()));
    }
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Optional<ColumnMapping<?>> mapping = types.map(column);
      if (fieldNames.get(i).isEmpty()) {
        faults.add(
            Fault.of(
                "Column " + (i + 1) + " has no name for its field.",
                "Add an alias to it in importQuery.",
                sourceProperty()));
      } else if (mapping.isPresent()) {
        Schema type = mapping.get().infer(isNullable.test(column), spec.rules());
        fields.add(Schema.Field.of(fieldNames.get(i), type));
      } else {
        faults.add(unknownType(column, sourceProperty()));
      }
    }
    FaultException.throwIfAny(faults);
    return Schema.recordOf("outputSchema", fields);
  }

  private Schema check(Schema saved) {
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field field : saved.getFields()) {
      OptionalInt index = Names.find(field.getName(), fieldNames);
      if (!index.isPresent()) {
        faults.add(
            Fault.ofField(
                "The field '"
                    + field.getName()
                    + "' matches no single column of "
                    + fieldNames
                    + ".",
                "Remove the field from the schema, or give it a column's exact name.",
                field.getName()));
        continue;
      }
      Column column = columns.get(index.getAsInt());
      Optional<ColumnMapping<?>> mapping = types.map(column);
      if (!mapping.isPresent()) {
        faults.add(unknownType(column, sourceProperty()));
      } else if (FieldReader.canRead(mapping.get(), field.getSchema())) {
        fields.add(field);
      } else if (spec.inMillis().contains(field.getName())
          && FieldReader.canRead(mapping.get(), asTime(field).getSchema())) {
        fields.add(asTime(field));
      } else {
        faults.add(mismatch(column, mapping.get(), field, spec.rules()));
      }
    }
    return spec.inMillis().isEmpty() || !faults.isEmpty()
        ? saved
        : Schema.recordOf(saved.getRecordName(), fields);
  }

  private static Schema.Field asTime(Schema.Field field) {
    Schema time = Schema.of(Schema.LogicalType.TIME_MILLIS);
    return Schema.Field.of(
        field.getName(), field.getSchema().isNullable() ? Schema.nullableOf(time) : time);
  }

  private String sourceProperty() {
    return spec.importQuery() == null ? PropertyNames.TABLE_NAME : PropertyNames.IMPORT_QUERY;
  }

  public static Fault unknownType(Column column, String property) {
    return Fault.of(
        "Column '" + column.name() + "' has the unknown type " + column.declaration() + ".",
        "Cast it to text or to a number, in a query.",
        property);
  }

  static Fault mismatch(
      Column column, ColumnMapping<?> mapping, Schema.Field field, ValueRules rules) {
    return Fault.ofField(
        String.format(
            "Column '%s' of type %s cannot be read as %s.",
            column.name(), column.declaration(), FieldCodec.nameOf(field.getSchema())),
        String.format(
            "Change the type of the field '%s' to %s.",
            field.getName(), FieldCodec.nameOf(mapping.infer(false, rules))),
        field.getName());
  }
}
