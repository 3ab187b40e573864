package dev.isochron.schema.hive;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.columns.DeclaredType;
import dev.isochron.schema.definition.NestingLimit;
import dev.isochron.schema.definition.Unions;
import dev.isochron.schema.definition.UnusableSchemaException;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Reads the types that Hive's DESCRIBE prints, for the columns of one table. */
final class HiveTypeParser {
  private static final int MICROSECONDS = 6;
  private static final Pattern NAME =
      Pattern.compile("([a-z]+(?: [a-z]+)*)(?:\\((\\d{1,9})(?:, ?(\\d{1,9}))?\\))?");

  private final NestingLimit nesting = new NestingLimit();
  private final String record;
  private int structs;
  private String column = "";
  private String text = "";
  private int position;

  /** Nested records are named after the table's. */
  HiveTypeParser(String record) {
    this.record = record;
  }

  DeclaredType parse(String columnName, String written) {
    column = columnName;
    text = written;
    position = 0;
    DeclaredType type = type();
    if (position < text.length()) {
      throw unknown();
    }
    return type;
  }

  private DeclaredType type() {
    Matcher name = NAME.matcher(text).region(position, text.length());
    if (!name.lookingAt()) {
      throw unknown();
    }
    position = name.end();
    if (!skip('<')) {
      return simple(name.group(1), number(name.group(2)), number(name.group(3)));
    }
    Schema nested = nesting.within(() -> nested(name.group(1)));
    expect('>');
    return new DeclaredType(nested, null);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private DeclaredType simple(String name, int size, int scale) {
    Schema timestamp = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
    switch (name) {
      case "tinyint":
        return DeclaredType.integerOf(Byte.SIZE);
      case "smallint":
        return DeclaredType.integerOf(Short.SIZE);
      case "bigint":
        return plain(Schema.Type.LONG);
      case "int":
      case "boolean":
      case "float":
      case "double":
      case "string":
        return plain(Schema.Type.valueOf(name.toUpperCase(Locale.ROOT)));
      case "binary":
        return plain(Schema.Type.BYTES);
      case "void":
        return plain(Schema.Type.NULL);
      case "char":
      case "varchar":
        return new DeclaredType(Schema.of(Schema.Type.STRING), DataType.of(Kind.TEXT, size));
      case "decimal":
        return new DeclaredType(Schema.decimalOf(size == 0 ? 10 : size, scale), null);
      case "date":
        return new DeclaredType(Schema.of(Schema.LogicalType.DATE), null);
      case "timestamp":
        return new DeclaredType(timestamp, DataType.of(Kind.WALL_CLOCK, MICROSECONDS));
      case "timestamp with local time zone":
        return new DeclaredType(timestamp, null);
      default:
        throw unknown();
    }
  }

  private static DeclaredType plain(Schema.Type type) {
    return new DeclaredType(Schema.of(type), null);
  }

  private Schema nested(String name) {
    switch (name) {
      case "array":
        return Schema.arrayOf(nullable());
      case "map":
        Schema key = type().schema();
        expect(',');
        return Schema.mapOf(key, nullable());
      case "struct":
        return Schema.recordOf(record + "_" + ++structs, several(this::field));
      case "uniontype":
        return Unions.of(several(() -> type().schema()));
      default:
        throw unknown();
    }
  }

  private Schema nullable() {
    return Unions.nullable(type().schema());
  }

  private Schema.Field field() {
    int colon = text.indexOf(':', position);
    if (colon <= position) {
      throw unknown();
    }
    String name = text.substring(position, colon);
    position = colon + 1;
    return Schema.Field.of(name, nullable());
  }

  private <T> List<T> several(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (skip(','));
    return items;
  }

  private boolean skip(char mark) {
    boolean isNext = position < text.length() && text.charAt(position) == mark;
    position += isNext ? 1 : 0;
    return isNext;
  }

  private void expect(char mark) {
    if (!skip(mark)) {
      throw unknown();
    }
  }

  private UnusableSchemaException unknown() {
    return new UnusableSchemaException(
        String.format(
            "Column %s has the unknown type %s.",
            MessageText.value(column), MessageText.value(text)),
        "Add it to excludeColumns.");
  }
}
