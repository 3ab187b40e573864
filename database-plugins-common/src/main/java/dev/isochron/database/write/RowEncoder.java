package dev.isochron.database.write;

import dev.isochron.database.dialect.Dialect;
import dev.isochron.database.row.ColumnWriter;
import dev.isochron.database.row.Row;
import dev.isochron.database.table.Column;
import dev.isochron.database.write.plan.Operation;
import dev.isochron.database.write.plan.Rejection;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.TargetColumn;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.send.BoundColumn;
import dev.isochron.database.write.send.EncodedRow;
import dev.isochron.values.Field;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/** Turns rows of the same fields into column values that are known to fit. */
final class RowEncoder {
  private final WritePlan plan;
  private final List<BoundColumn> bound = new ArrayList<>();
  private final List<Column> columns;

  private final ColumnWriter[] writers;
  private final boolean[] needsValue;
  private final int rowLength;

  /** Each row gets this many spare places at its end. */
  RowEncoder(
      WritePlan plan, List<Field> fields, Dialect dialect, ValueListener listener, int spare) {
    this.plan = plan;
    List<TargetColumn> targets = TargetColumn.match(plan, fields, dialect.types());
    // Servers name a bad parameter by its number, so the key goes last in an insert, as it does in
    // an update.
    targets.sort(
        Comparator.comparing(
                (TargetColumn target) -> dialect.inserts().isBoundLast(target.column()))
            .thenComparing(target -> plan.isKey(target.column())));

    writers = new ColumnWriter[targets.size()];
    needsValue = new boolean[targets.size()];
    for (int i = 0; i < writers.length; i++) {
      TargetColumn target = targets.get(i);
      Column column = target.column();
      bound.add(new BoundColumn(column, target.mapping(), i));

      writers[i] =
          new ColumnWriter(
              column,
              target.mapping(),
              fields,
              fields.indexOf(target.field()),
              plan.rules(),
              listener);
      plan.verbatimOrigin(target.field()).ifPresent(writers[i]::keepVerbatim);
      // To an upsert, an identity with no value is a new row.
      needsValue[i] =
          plan.isKey(column)
              && !(plan.operation() == Operation.UPSERT
                  && column.generation() == Column.Generation.IDENTITY);
    }
    columns = BoundColumn.columnsOf(bound);
    rowLength = writers.length + spare;
  }

  /** In the order of a row's values. */
  List<BoundColumn> columns() {
    return bound;
  }

  EncodedRow encode(Row source) throws Rejection {
    Object[] values = new Object[rowLength];
    for (int i = 0; i < writers.length; i++) {
      try {
        values[i] = writers[i].toColumn(source);
        if (values[i] == null && needsValue[i]) {
          throw UnfitValueException.invalid("cannot find a row, since NULL matches no key");
        }
      } catch (UnfitValueException e) {
        Rejection rejection =
            new Rejection(source, columns.get(i).name(), errorsOf(source).unfit(i, e));
        throw e.isPrecisionLoss() || writers[i].text(source) == null
            ? rejection
            : rejection.ofForeignValue();
      }
    }
    return new EncodedRow(source, values);
  }

  /** The column is one of {@link #columns}, if the database blamed one. */
  Rejection refusal(EncodedRow row, OptionalInt column, String serverMessage) {
    return new Rejection(
        row.source(),
        column.isPresent() ? columns.get(column.getAsInt()).name() : null,
        errorsOf(row.source()).refused(column, serverMessage));
  }

  private RowErrors errorsOf(Row source) {
    return new RowErrors(plan, columns, column -> writers[column].text(source));
  }
}
