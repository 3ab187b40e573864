package dev.isochron.records;

import dev.isochron.values.ConversionContext;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A map, whose values may be null. */
final class MapBinding implements Binding {
  private final String path;
  private final Binding keys;
  private final Binding values;

  MapBinding(String path, Binding keys, Binding values) {
    this.path = path;
    this.keys = keys;
    this.values = values;
  }

  @Override
  public Schema schema() {
    return Schema.mapOf(keys.schema(), Schema.nullableOf(values.schema()));
  }

  @Override
  public Object toField(Object java, ConversionContext context) {
    return convert(
        (Map<?, ?>) java,
        key -> keys.toField(key, context),
        value -> values.toField(value, context));
  }

  @Override
  public Object toJava(Object map, Schema type, ConversionContext context) {
    if (!(map instanceof Map) || type.getType() != Schema.Type.MAP) {
      throw Binding.mismatch(path, type, schema());
    }
    Map.Entry<Schema, Schema> types = type.getMapSchema();
    return convert(
        (Map<?, ?>) map,
        key -> keys.toJava(key, Binding.withoutNull(types.getKey()), context),
        value -> values.toJava(value, Binding.withoutNull(types.getValue()), context));
  }

  private Map<Object, Object> convert(
      Map<?, ?> map, UnaryOperator<Object> ofKey, UnaryOperator<Object> ofValue) {
    Map<Object, Object> converted = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() == null) {
        throw Binding.refusal(path, "has a null key");
      }
      converted.put(
          ofKey.apply(entry.getKey()),
          entry.getValue() == null ? null : ofValue.apply(entry.getValue()));
    }
    if (converted.size() < map.size()) {
      throw Binding.refusal(path, "has two keys that would become one");
    }
    return converted;
  }
}
