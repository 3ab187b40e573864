package dev.isochron.schema.columns;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.UnusableSchemaException;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A column's type as a definition writes it. */
public final class DeclaredType {
  private static final int MAX_DIGITS = 38;
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\s*\\(\\s*(\\d{1,9})\\s*,\\s*(\\d{1,9})\\s*\\)");
  private static final Map<String, DeclaredType> NAMED = new LinkedHashMap<>();

  static {
    name("string", Schema.of(Schema.Type.STRING));
    name("boolean", Schema.of(Schema.Type.BOOLEAN));
    name("date", Schema.of(Schema.LogicalType.DATE));
    name("time", Schema.of(Schema.LogicalType.TIME_MICROS));
    name("timestamp", Schema.of(Schema.LogicalType.TIMESTAMP_MICROS));
    name("datetime", Schema.of(Schema.LogicalType.DATETIME));
    name("integer", Schema.of(Schema.Type.INT));
    name("long", Schema.of(Schema.Type.LONG));
    NAMED.put("short", integerOf(Short.SIZE));
    NAMED.put("byte", integerOf(Byte.SIZE));
    name("double", Schema.of(Schema.Type.DOUBLE));
    name("float", Schema.of(Schema.Type.FLOAT));
  }

  private final Schema schema;
  @Nullable private final DataType columnType;

  /** {@code columnType} is set only if the declared type is narrower than the schema's. */
  public DeclaredType(Schema schema, @Nullable DataType columnType) {
    this.schema = schema;
    this.columnType = columnType;
  }

  private static void name(String name, Schema schema) {
    NAMED.put(name, new DeclaredType(schema, null));
  }

  /** An integer with fewer bits than an int. */
  public static DeclaredType integerOf(int bits) {
    return new DeclaredType(Schema.of(Schema.Type.INT), DataType.of(Kind.INTEGER, bits));
  }

  static DeclaredType parse(String text) {
    String name = text.trim().toLowerCase(Locale.ROOT);
    DeclaredType named = NAMED.get(name);
    if (named != null) {
      return named;
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (!decimal.matches()) {
      throw new UnusableSchemaException(
          MessageText.value(text) + " is not a type.",
          "Use " + String.join(", ", NAMED.keySet()) + " or \"decimal(p, s)\".");
    }
    int precision = Integer.parseInt(decimal.group(1));
    int scale = Integer.parseInt(decimal.group(2));
    if (precision < 1 || precision > MAX_DIGITS || scale > precision) {
      throw new UnusableSchemaException(
          "There is no " + name + ".",
          "Use a precision from 1 to " + MAX_DIGITS + ", and a scale that is no greater.");
    }
    return new DeclaredType(Schema.decimalOf(precision, scale), null);
  }

  public Schema schema() {
    return schema;
  }

  public Optional<DataType> columnType() {
    return Optional.ofNullable(columnType);
  }
}
