package dev.isochron.database.stage.record;

import dev.isochron.database.row.Row;
import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.RecordJson;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Field;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** Shows CDAP's records to the engine as rows. For one task. */
public final class RecordRows {
  @Nullable private Schema schema;
  private List<Field> fields = Collections.emptyList();
  private FieldCodec<?>[] codecs = {};

  public Row rowOf(StructuredRecord record) {
    if (!record.getSchema().equals(schema)) {
      schema = record.getSchema();
      fields = SchemaTypes.fieldsOf(schema);
      codecs =
          schema.getFields().stream()
              .map(field -> FieldCodec.of(field.getSchema()).orElse(null))
              .toArray(FieldCodec<?>[]::new);
    }
    return new RecordRow(record, fields, codecs);
  }

  private static final class RecordRow implements Row {
    private final StructuredRecord record;
    private final List<Field> fields;

    /** Null for a field that is nested, or of the null type. */
    private final FieldCodec<?>[] codecs;

    RecordRow(StructuredRecord record, List<Field> fields, FieldCodec<?>[] codecs) {
      this.record = record;
      this.fields = fields;
      this.codecs = codecs;
    }

    @Override
    public List<Field> fields() {
      return fields;
    }

    @Override
    @Nullable
    public Object get(int field, ConversionContext context) throws UnfitValueException {
      Object stored = record.get(fields.get(field).name());
      if (stored != null && codecs[field] == null) {
        throw UnfitValueException.invalid("is in a field of type " + fields.get(field).typeName());
      }
      return stored == null ? null : codecs[field].decode(stored, context);
    }

    @Override
    @Nullable
    public String text(int field) {
      Object stored = record.get(fields.get(field).name());
      if (stored == null) {
        return null;
      }
      return codecs[field] == null ? stored.toString() : codecs[field].describe(stored);
    }

    @Override
    public String toJson() {
      return RecordJson.of(record);
    }
  }
}
