package dev.isochron.records;

import dev.isochron.fields.Containers;
import dev.isochron.values.ConversionContext;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** A list or a set as an array, whose elements may be null. */
final class CollectionBinding implements Binding {
  private final String path;
  private final Binding elements;
  private final Supplier<Collection<Object>> empty;

  CollectionBinding(String path, Binding elements, Supplier<Collection<Object>> empty) {
    this.path = path;
    this.elements = elements;
    this.empty = empty;
  }

  @Override
  public Schema schema() {
    return Schema.arrayOf(Schema.nullableOf(elements.schema()));
  }

  @Override
  public Object toField(Object java, ConversionContext context) {
    List<Object> array = new ArrayList<>();
    ((Collection<?>) java)
        .forEach(element -> array.add(element == null ? null : elements.toField(element, context)));
    return array;
  }

  @Override
  public Object toJava(Object value, Schema type, ConversionContext context) {
    Collection<?> array = Containers.elementsOf(value);
    if (array == null || type.getType() != Schema.Type.ARRAY) {
      throw Binding.mismatch(path, type, schema());
    }
    Schema elementType = Binding.withoutNull(type.getComponentSchema());
    Collection<Object> java = empty.get();
    array.forEach(
        element ->
            java.add(element == null ? null : elements.toJava(element, elementType, context)));
    return java;
  }
}
