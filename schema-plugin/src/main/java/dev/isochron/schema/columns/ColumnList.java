package dev.isochron.schema.columns;

import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.DefinitionObject;
import dev.isochron.schema.definition.DefinitionValue;
import dev.isochron.schema.definition.KeyPath;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaSource;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds that list their own columns: delimited, fixedFull and fixedShort. */
public final class ColumnList {
  private static final Pattern NAME_AND_WIDTH =
      Pattern.compile("([^:]*[^:\\s])\\s*:\\s*0*([1-9]\\d{0,8})");

  private final Set<String> names = new HashSet<>();
  private final Map<String, DataType> columnTypes = new HashMap<>();
  private final Map<String, Integer> widths = new HashMap<>();

  private ColumnList() {}

  public static SchemaSource delimited(String id, DefinitionObject object) {
    ColumnList columns = new ColumnList();
    return columns.read(id, object, item -> columns.typed(item.object(), false));
  }

  public static SchemaSource fixedFull(String id, DefinitionObject object) {
    ColumnList columns = new ColumnList();
    return columns.read(id, object, item -> columns.typed(item.object(), true));
  }

  public static SchemaSource fixedShort(String id, DefinitionObject object) {
    ColumnList columns = new ColumnList();
    return columns.read(id, object, columns::shortForm);
  }

  private SchemaSource read(
      String id, DefinitionObject object, Function<DefinitionValue, Schema.Field> column) {
    List<Schema.Field> fields =
        DefinitionValue.readAll(object.required("schema").nonEmptyList(), column);
    ResolvedSchema resolved =
        new ResolvedSchema(Schema.recordOf(ResolvedSchema.recordName(id), fields))
            .withColumnTypes(columnTypes)
            .withWidths(widths);
    return environment -> resolved;
  }

  private Schema.Field typed(DefinitionObject column, boolean hasWidth) {
    String name = column.required("name").name();
    DefinitionValue written = column.required("type");
    DeclaredType type =
        written.location().locatingErrorsIn(() -> DeclaredType.parse(written.text()));
    type.columnType().ifPresent(narrow -> columnTypes.put(name, narrow));
    if (hasWidth) {
      setWidth(name, type.schema(), column.required("width").integer(1));
    }
    column.rejectOthers();
    return field(name, type.schema(), column.locationOf("name"));
  }

  private Schema.Field shortForm(DefinitionValue item) {
    Matcher parts = NAME_AND_WIDTH.matcher(item.text().trim());
    if (!parts.matches()) {
      throw item.location()
          .fault(
              MessageText.value(item.text()) + " is not a name and a width above 0.",
              "Write it as \"city:20\".");
    }
    Schema text = Schema.of(Schema.Type.STRING);
    setWidth(parts.group(1), text, Integer.parseInt(parts.group(2)));
    return field(parts.group(1), text, item.location());
  }

  private void setWidth(String name, Schema type, int width) {
    widths.put(name, width);
    if (type.equals(Schema.of(Schema.Type.STRING))) {
      columnTypes.put(name, DataType.of(Kind.TEXT, width));
    }
  }

  private Schema.Field field(String name, Schema type, KeyPath location) {
    if (!names.add(name)) {
      throw location.fault(
          "An earlier column is also named " + MessageText.value(name) + ".",
          "Rename one of them.");
    }
    return Schema.Field.of(name, Schema.nullableOf(type));
  }
}
