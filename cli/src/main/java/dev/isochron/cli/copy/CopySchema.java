package dev.isochron.cli.copy;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.TypeTable;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.record.RecordSchema;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** The schema in which a table's values lose nothing on their way. */
public final class CopySchema {
  private static final ValueRules RULES =
      ValueRules.DEFAULT.with(ValueRules.WallClockType.DATETIME);
  private static final Schema STRING = Schema.of(Schema.Type.STRING);
  private static final int MICROSECONDS = 6;

  private CopySchema() {}

  /**
   * Wall clocks are datetimes. A column travels as text where its usual field would drop an offset
   * or a digit.
   *
   * @param keepsNativeValues whether the target has values such as infinity too, which only text
   *     can carry
   * @param typed the columns that must keep their usual fields
   */
  public static Schema of(
      Database database, Table table, boolean keepsNativeValues, List<String> typed) {
    ReadSpec read = ReadSpec.table(null, TableChoice.typed(table.name()));
    ReadPlan plan = read.allowingHiddenData().rules(RULES).numSplits(1).plan(database);
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field field : RecordSchema.of(plan, database.dialect().types()).getFields()) {
      boolean isText =
          table.columnNames().contains(field.getName())
              && typed.stream().noneMatch(field.getName()::equalsIgnoreCase)
              && needsText(database, table.column(field.getName()), keepsNativeValues);
      Schema text = field.getSchema().isNullable() ? Schema.nullableOf(STRING) : STRING;
      fields.add(isText ? Schema.Field.of(field.getName(), text) : field);
    }
    return Schema.recordOf("copied", fields);
  }

  private static boolean needsText(Database database, Column column, boolean keepsNativeValues) {
    TypeTable types = database.dialect().types();
    DataType type = types.portableType(column).orElse(null);
    if (type == null) {
      return false;
    }
    boolean mayBeInvalid = types.map(column).filter(each -> each.mayHoldInvalid(RULES)).isPresent();
    return type.kind() == Kind.OFFSET_INSTANT
        || ((type.kind() == Kind.TIME || type.kind() == Kind.INSTANT) && type.size() > MICROSECONDS)
        || (keepsNativeValues && mayBeInvalid && type.kind() != Kind.BYTES);
  }
}
