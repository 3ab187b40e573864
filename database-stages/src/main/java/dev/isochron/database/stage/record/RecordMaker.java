package dev.isochron.database.stage.record;

import dev.isochron.database.cursor.ReadingOrder;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.RowSize;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.mapping.ValueLocation;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ResultLayout;
import dev.isochron.database.read.Split;
import dev.isochron.database.read.incremental.OverlapDigests;
import dev.isochron.database.read.incremental.OverlapFilter;
import dev.isochron.database.read.query.SelectExpressions;
import dev.isochron.database.sql.Padding;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.values.Kind;
import dev.isochron.values.Names;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Makes records from a result's rows. All that can be resolved is resolved before the first. */
public final class RecordMaker {
  private final ResultLayout layout;
  private final ValueRules.OnInvalidValue onInvalidValue;
  private final Schema errorSchema;

  // By the result's columns. Those that nothing needs have no entry.
  private final Column[] columns;
  private final ColumnMapping<?>[] mappings;
  private final Object[] values;

  private final int[] readingOrder;
  @Nullable private final OverlapFilter filter;

  // By the schema's fields.
  private final String[] fieldNames;
  private final FieldReader[] readers;

  public RecordMaker(
      ReadPlan plan, Split split, ResultSetMetaData result, TypeTable types, ValueListener listener)
      throws SQLException {
    layout = plan.layout();
    onInvalidValue = plan.rules().onInvalidValue();
    errorSchema = ReadPlan.errorSchema(layout.schema());
    columns = columnsOf(result, types, layout.columns());
    values = new Object[columns.length];
    mappings = new ColumnMapping<?>[columns.length];
    for (int index : columnsToRead(split)) {
      Column column = columns[index];
      requireBitsToStay(layout.columns().get(index), column, types);
      mappings[index] =
          types
              .map(column)
              .orElseThrow(
                  () ->
                      new FaultException(
                          SchemaResolver.unknownType(column, PropertyNames.IMPORT_QUERY)));
    }

    readingOrder = ReadingOrder.of(mappings);
    filter =
        split.overlap() == null
            ? null
            : new OverlapFilter(split.overlap(), Names.of(layout.columns()), mappings);

    List<Schema.Field> fields = layout.schema().getFields();
    fieldNames = fields.stream().map(Schema.Field::getName).toArray(String[]::new);
    readers = new FieldReader[fields.size()];
    for (int i = 0; i < readers.length; i++) {
      Schema.Field field = fields.get(i);
      Column column = columns[layout.fieldColumns()[i]];
      ColumnMapping<?> mapping = mappings[layout.fieldColumns()[i]];
      readers[i] =
          FieldReader.of(column, mapping, field.getSchema(), plan.rules(), listener)
              .orElseThrow(
                  () ->
                      new FaultException(
                          SchemaResolver.mismatch(column, mapping, field, plan.rules())));
    }
  }

  private int[] columnsToRead(Split split) {
    List<Column> others = new ArrayList<>();
    if (split.overlap() != null) {
      others.add(split.overlap().increment().column().column());
      others.addAll(split.overlap().increment().column().key());
    }
    return Stream.of(
            IntStream.of(layout.fieldColumns()),
            IntStream.of(layout.keyColumns()),
            Names.of(others).stream().mapToInt(Names.of(layout.columns())::indexOf))
        .flatMapToInt(indexes -> indexes)
        .distinct()
        .toArray();
  }

  private static Column[] columnsOf(ResultSetMetaData result, TypeTable types, List<Column> planned)
      throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int position = 1; position <= Padding.columnsBeforeMarker(result); position++) {
      columns.add(types.columnOf(result, position));
    }
    if (!Names.of(columns).equals(Names.of(planned))) {
      throw new FaultException(
          Fault.of(
              "The query's columns changed from "
                  + Names.of(planned)
                  + " to "
                  + Names.of(columns)
                  + ".",
              "Run the pipeline again when the table is no longer being altered."));
    }
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                SelectExpressions.converts(planned.get(i), types) ? planned.get(i) : columns.get(i))
        .toArray(Column[]::new);
  }

  /** A query plan can turn bits into an integer, whose text would later be taken for hex. */
  private static void requireBitsToStay(Column planned, Column actual, TypeTable types) {
    Predicate<Column> isBits =
        column -> types.map(column).filter(mapping -> mapping.kind().equals(Kind.BITS)).isPresent();
    if (isBits.test(planned) && !isBits.test(actual)) {
      throw new FaultException(
          Fault.of(
              String.format(
                  "Column '%s' was described as %s, and came as %s.",
                  actual.name(), planned.declaration(), actual.declaration()),
              "Cast it to an integer in the query."));
    }
  }

  /** Adds the current row to the queue, unless an earlier run has read it. Gives its size. */
  public long decode(ResultSet result, Queue<SourceRecord> queue) throws SQLException {
    for (int column : readingOrder) {
      values[column] = mappings[column].get(result, column + 1);
    }
    SourceRecord row = filter == null ? toRow() : filter.pass(values, this::toRow);
    if (row != null) {
      queue.add(row);
    }
    return RowSize.of(values);
  }

  public OverlapDigests overlap() {
    return filter == null ? OverlapDigests.UNKNOWN : filter.remembered();
  }

  private SourceRecord toRow() {
    StructuredRecord.Builder record = StructuredRecord.builder(layout.schema());
    for (int field = 0; field < readers.length; field++) {
      int column = layout.fieldColumns()[field];
      try {
        record.set(fieldNames[field], readers[field].toField(values[column]));
      } catch (UnfitValueException e) {
        Fault fault = place(column).unfit(text(column), e, remedy());
        if (e.isPrecisionLoss() || onInvalidValue != ValueRules.OnInvalidValue.ERROR) {
          throw new FaultException(fault);
        }
        return new SourceRecord(asText(), fault.problem());
      }
    }
    return new SourceRecord(record.build(), null);
  }

  private String remedy() {
    return onInvalidValue == ValueRules.OnInvalidValue.NULL
        ? "Make the field nullable, so that onInvalidValue=null can apply."
        : "Set onInvalidValue to null or error, or give the field a type that holds the value.";
  }

  private ValueLocation place(int column) {
    ValueLocation place = new ValueLocation(layout.origins().get(column)).column(columns[column]);
    for (int key : layout.keyColumns()) {
      place.key(columns[key].name(), text(key));
    }
    return place;
  }

  private StructuredRecord asText() {
    StructuredRecord.Builder record = StructuredRecord.builder(errorSchema);
    for (int field = 0; field < fieldNames.length; field++) {
      record.set(fieldNames[field], text(layout.fieldColumns()[field]));
    }
    return record.build();
  }

  @Nullable
  private String text(int column) {
    return mappings[column].text(values[column]);
  }
}
