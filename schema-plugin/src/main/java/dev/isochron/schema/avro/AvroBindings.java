package dev.isochron.schema.avro;

import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.fields.TypeNames;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.Unions;
import dev.isochron.schema.file.ColumnNames;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.values.DataType;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.avro.JsonProperties;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Works out how the records of a file's schema become those of a definition. */
final class AvroBindings {
  private static final String REMEDY = "Bring the definition up to date, or leave this file out.";

  private final ResolvedSchema layout;
  private final FileLocation file;

  /** The definition's own records by name, if it is in Avro. */
  private final Map<String, org.apache.avro.Schema> defined = new HashMap<>();

  private AvroBindings(ResolvedSchema layout, FileLocation file) {
    this.layout = layout;
    this.file = file;
    layout.avroSchema().map(AvroParser::parseLeniently).ifPresent(this::index);
  }

  /** Its values are records. Fails if the file's could never fit. */
  static AvroValue of(org.apache.avro.Schema written, ResolvedSchema layout, FileLocation file) {
    return new AvroBindings(layout, file).record(written, layout.schema(), "");
  }

  private void index(org.apache.avro.Schema type) {
    switch (type.getType()) {
      case RECORD:
        if (defined.put(type.getFullName(), type) == null) {
          type.getFields().forEach(field -> index(field.schema()));
        }
        break;
      case ARRAY:
        index(type.getElementType());
        break;
      case MAP:
        index(type.getValueType());
        break;
      case UNION:
        type.getTypes().forEach(this::index);
        break;
      default:
        break;
    }
  }

  private AvroValue record(org.apache.avro.Schema written, Schema wanted, String prefix) {
    Optional<org.apache.avro.Schema> own = Optional.ofNullable(defined.get(wanted.getRecordName()));
    ColumnNames names = new ColumnNames(wanted);
    // In the file's order, which is the order of reading.
    Map<String, AvroValue> fields = new LinkedHashMap<>();
    List<String> extra = new ArrayList<>();
    for (org.apache.avro.Schema.Field stored : written.getFields()) {
      OptionalInt found =
          names.fieldOf(
              own.map(record -> currentName(stored.name(), record)).orElse(stored.name()));
      Schema.Field field = found.isPresent() ? wanted.getFields().get(found.getAsInt()) : null;
      if (field == null || fields.containsKey(field.getName())) {
        extra.add(prefix + stored.name());
      } else {
        fields.put(field.getName(), field(stored.schema(), field, prefix));
      }
    }
    List<String> missing = new ArrayList<>();
    for (Schema.Field field : wanted.getFields()) {
      if (fields.containsKey(field.getName())) {
        continue;
      }
      Optional<org.apache.avro.Schema.Field> declared =
          own.map(record -> record.getField(field.getName()))
              .filter(org.apache.avro.Schema.Field::hasDefaultValue);
      if (declared.isPresent()) {
        fields.put(field.getName(), byDefault(declared.get(), field, prefix));
      } else {
        missing.add(prefix + field.getName());
      }
    }
    if (!missing.isEmpty() || !extra.isEmpty()) {
      throw file.failure(ColumnNames.differences("its schema", missing, extra), REMEDY);
    }
    return in -> {
      in.count(fields.size());
      StructuredRecord.Builder record = StructuredRecord.builder(wanted);
      for (Map.Entry<String, AvroValue> field : fields.entrySet()) {
        record.set(field.getKey(), field.getValue().read(in));
      }
      return record.build();
    };
  }

  private static String currentName(String stored, org.apache.avro.Schema record) {
    return record.getField(stored) != null
        ? stored
        : record.getFields().stream()
            .filter(field -> field.aliases().contains(stored))
            .map(org.apache.avro.Schema.Field::name)
            .findFirst()
            .orElse(stored);
  }

  /** The default is encoded, so that it is read and judged like any value. */
  private AvroValue byDefault(
      org.apache.avro.Schema.Field declared, Schema.Field field, String prefix) {
    // Avro takes it only where null is the union's first branch, which many schemas overlook.
    if (JsonProperties.NULL_VALUE.equals(declared.defaultVal())
        && Unions.takesNull(field.getSchema())) {
      return in -> null;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {

      BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
      new GenericDatumWriter<>(declared.schema())
          .write(GenericData.get().getDefaultValue(declared), encoder);
    } catch (IOException | RuntimeException e) {
      throw file.column(prefix + field.getName())
          .failure(
              "the file lacks it, and the definition's default does not fit its type.",
              "Correct the default.");
    }
    byte[] encoded = bytes.toByteArray();
    AvroValue value = field(declared.schema(), field, prefix);
    return in -> value.read(in.over(encoded));
  }

  private AvroValue field(org.apache.avro.Schema written, Schema.Field field, String prefix) {
    return required(
        written,
        field.getSchema(),
        prefix + field.getName(),
        prefix.isEmpty() ? layout.columnTypeOf(field) : Optional.empty());
  }

  private AvroValue required(
      org.apache.avro.Schema written, Schema wanted, String path, Optional<DataType> column) {
    AvroValue value =
        written.isUnion()
            ? union(written, wanted, path, column)
            : single(written, wanted, path, column);
    return Unions.takesNull(wanted) ? in -> in.conversions.inNullable(value.read(in)) : value;
  }

  private AvroValue union(
      org.apache.avro.Schema written, Schema wanted, String path, Optional<DataType> column) {
    List<AvroValue> branches = new ArrayList<>();
    written.getTypes().forEach(branch -> branches.add(single(branch, wanted, path, column)));
    return in -> branches.get(in.index(branches.size())).read(in);
  }

  /** Into the wanted type, or into the nearest branch of a wanted union. */
  private AvroValue single(
      org.apache.avro.Schema written, Schema wanted, String path, Optional<DataType> column) {
    if (written.getType() == org.apache.avro.Schema.Type.NULL) {
      return Unions.takesNull(wanted) ? in -> null : in -> in.conversions.missing(path);
    }
    Schema own = AvroTypes.typeOf(written);
    List<Schema> branches =
        new ArrayList<>(
            wanted.getType() == Schema.Type.UNION
                ? wanted.getUnionSchemas()
                : Collections.singletonList(wanted));
    branches.sort(Comparator.comparingInt(branch -> distance(own, branch)));
    for (Schema branch : branches) {
      Optional<AvroValue> value = into(written, own, branch, path, column);
      if (value.isPresent()) {
        return value.get();
      }
    }
    throw file.column(path)
        .failure(
            "it is stored as "
                + TypeNames.of(own)
                + ", which cannot be read as "
                + TypeNames.of(wanted)
                + ".",
            REMEDY);
  }

  private static int distance(Schema own, Schema branch) {
    if (own.getType() != branch.getType()) {
      // Anything could be read as text.
      return branch.getType() == Schema.Type.STRING ? 4 : 3;
    }
    if (own.getType() == Schema.Type.RECORD
        ? own.getRecordName().equals(branch.getRecordName())
        : own.toString().equals(branch.toString())) {
      return 0;
    }
    return own.equals(branch) ? 1 : 2;
  }

  private Optional<AvroValue> into(
      org.apache.avro.Schema written,
      Schema own,
      Schema wanted,
      String path,
      Optional<DataType> column) {
    if (FieldCodec.of(own).isPresent()) {
      return new AvroScalars(path, wanted, column).from(written, own);
    }
    if (own.getType() != wanted.getType()) {
      return Optional.empty();
    }
    switch (wanted.getType()) {
      case RECORD:
        return Optional.of(record(written, wanted, path + "."));
      case ARRAY:
        return Optional.of(
            array(
                required(
                    written.getElementType(),
                    wanted.getComponentSchema(),
                    path,
                    Optional.empty())));
      default:
        return SchemaTypes.withoutNull(wanted.getMapSchema().getKey())
                .equals(Schema.of(Schema.Type.STRING))
            ? Optional.of(
                map(
                    required(
                        written.getValueType(),
                        wanted.getMapSchema().getValue(),
                        path,
                        Optional.empty()),
                    path))
            : Optional.empty();
    }
  }

  private static AvroValue array(AvroValue item) {
    return in -> {
      List<Object> items = new ArrayList<>();
      for (long left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
        items.add(item.read(in));
      }
      return items;
    };
  }

  private static AvroValue map(AvroValue item, String path) {
    return in -> {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (long left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
        entries.put(AvroScalars.text(in, path), item.read(in));
      }
      return entries;
    };
  }
}
