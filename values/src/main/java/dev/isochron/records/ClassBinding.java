package dev.isochron.records;

import dev.isochron.values.ConversionContext;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** A class as a record of its fields: inherited ones first, and no static or transient one. */
final class ClassBinding implements Binding {
  private final String path;
  private final Map<Field, Binding> fields;
  private final Constructor<?> constructor;
  private final Schema schema;

  private ClassBinding(Class<?> type, String path, Map<Field, Binding> fields) {
    this.path = path;
    this.fields = fields;
    constructor = constructor(type, path, fields.keySet());
    List<Schema.Field> declared = new ArrayList<>();
    fields.forEach(
        (field, binding) ->
            declared.add(
                Schema.Field.of(
                    field.getName(),
                    field.getType().isPrimitive()
                        ? binding.schema()
                        : Schema.nullableOf(binding.schema()))));
    schema = Schema.recordOf(type.getName().replace('$', '_'), declared);
  }

  static Binding of(Class<?> type, String path, Set<Class<?>> enclosing) {
    if (isOfTheJdk(type) || Modifier.isAbstract(type.getModifiers())) {
      throw unsupported(type, path);
    }
    Set<Class<?>> inside = new HashSet<>(enclosing);
    if (!inside.add(type)) {
      throw Binding.refusal(path, "makes " + type.getName() + " hold itself");
    }
    Map<Field, Binding> fields = new LinkedHashMap<>();
    Set<String> names = new HashSet<>();
    for (Field field : fieldsOf(type)) {
      String place = path + "." + field.getName();
      if (!names.add(field.getName())) {
        throw Binding.refusal(place, "hides one of a superclass");
      }
      field.setAccessible(true);
      fields.put(
          field, bind(field.getGenericType(), field.getAnnotation(Decimal.class), place, inside));
    }
    if (fields.isEmpty()) {
      throw Binding.refusal(path, "is a " + type.getName() + ", which has no fields");
    }
    return new ClassBinding(type, path, fields);
  }

  private static boolean isOfTheJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  private static List<Field> fieldsOf(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    List<Field> fields =
        parent == null || isOfTheJdk(parent) ? new ArrayList<>() : fieldsOf(parent);
    Stream.of(type.getDeclaredFields())
        .filter(
            field ->
                !field.isSynthetic()
                    && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .forEach(fields::add);
    return fields;
  }

  private static Binding bind(
      Type type, @Nullable Decimal size, String path, Set<Class<?>> enclosing) {
    if (type instanceof Class) {
      Class<?> plain = (Class<?>) type;
      return ValueBindings.of(plain, size, path).orElseGet(() -> of(plain, path, enclosing));
    }
    if (!(type instanceof ParameterizedType)) {
      throw unsupported(type, path);
    }
    Type raw = ((ParameterizedType) type).getRawType();
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    if (raw.equals(Map.class)) {
      return new MapBinding(
          path,
          bind(arguments[0], size, path, enclosing),
          bind(arguments[1], size, path, enclosing));
    }
    if (raw.equals(List.class) || raw.equals(Collection.class) || raw.equals(Set.class)) {
      return new CollectionBinding(
          path,
          bind(arguments[0], size, path, enclosing),
          raw.equals(Set.class) ? LinkedHashSet::new : ArrayList::new);
    }
    throw unsupported(type, path);
  }

  private static IllegalArgumentException unsupported(Type type, String path) {
    return Binding.refusal(path, "is a " + type.getTypeName() + ", which has no schema");
  }

  private static Constructor<?> constructor(Class<?> type, String path, Set<Field> fields) {
    // By name, since Java 8 has no such class.
    boolean isRecord = type.getGenericSuperclass().getTypeName().equals("java.lang.Record");
    try {
      Constructor<?> constructor =
          isRecord
              ? type.getDeclaredConstructor(
                  fields.stream().map(Field::getType).toArray(Class<?>[]::new))
              : type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw Binding.refusal(
          path, "is a " + type.getName() + ", which needs a constructor with no parameters");
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Object toField(Object java, ConversionContext context) {
    StructuredRecord.Builder record = StructuredRecord.builder(schema);
    try {
      for (Map.Entry<Field, Binding> field : fields.entrySet()) {
        Object value = field.getKey().get(java);
        record.set(
            field.getKey().getName(),
            value == null ? null : field.getValue().toField(value, context));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("Could not read '" + path + "': " + e.getMessage(), e);
    }
    return record.build();
  }

  @Override
  public Object toJava(Object value, Schema type, ConversionContext context) {
    if (!(value instanceof StructuredRecord)) {
      throw Binding.mismatch(path, type, schema);
    }
    Map<Field, Object> values = new LinkedHashMap<>();
    fields.forEach(
        (field, binding) ->
            values.put(field, read((StructuredRecord) value, field, binding, context)));
    try {
      if (constructor.getParameterCount() > 0) {
        return constructor.newInstance(values.values().toArray());
      }
      Object java = constructor.newInstance();
      for (Map.Entry<Field, Object> field : values.entrySet()) {
        field.getKey().set(java, field.getValue());
      }
      return java;
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("Could not construct '" + path + "'.", e);
    }
  }

  @Nullable
  private Object read(
      StructuredRecord record, Field field, Binding binding, ConversionContext context) {
    Object value = record.get(field.getName());
    if (value != null) {
      return binding.toJava(
          value,
          Binding.withoutNull(record.getSchema().getField(field.getName()).getSchema()),
          context);
    }
    if (field.getType().isPrimitive()) {
      throw Binding.refusal(
          path + "." + field.getName(), "cannot be null, and the record has no value");
    }
    return null;
  }
}
