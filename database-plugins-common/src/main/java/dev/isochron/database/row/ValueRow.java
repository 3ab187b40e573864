package dev.isochron.database.row;

import com.google.gson.JsonObject;
import dev.isochron.database.mapping.NativeValue;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Field;
import java.math.BigDecimal;
import java.util.List;
import javax.annotation.Nullable;

/** A row whose values are already of their fields' kinds. */
public class ValueRow implements Row {
  private final List<Field> fields;
  private final Object[] values;

  public ValueRow(List<Field> fields, Object[] values) {
    this.fields = fields;
    this.values = values;
  }

  @Override
  public final List<Field> fields() {
    return fields;
  }

  @Nullable
  public final Object get(int field) {
    return values[field];
  }

  @Override
  @Nullable
  public final Object get(int field, ConversionContext context) {
    return values[field];
  }

  @Override
  @Nullable
  public String text(int field) {
    Object value = values[field];
    if (value instanceof NativeValue) {
      return ((NativeValue) value).text();
    }
    return value == null ? null : fields.get(field).type().kind().formatObject(value);
  }

  /** Whatever JSON has no exact form for is text. */
  @Override
  public final String toJson() {
    JsonObject json = new JsonObject();
    for (int i = 0; i < fields.size(); i++) {
      Object value = values[i];
      if (value instanceof Boolean) {
        json.addProperty(fields.get(i).name(), (Boolean) value);
      } else if (value instanceof Number
          && !(value instanceof BigDecimal)
          && Double.isFinite(((Number) value).doubleValue())) {
        json.addProperty(fields.get(i).name(), (Number) value);
      } else {
        json.addProperty(fields.get(i).name(), text(i));
      }
    }
    return json.toString();
  }
}
