package dev.isochron.schema.match;

import dev.isochron.fault.MessageText;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.fields.TypeNames;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.support.source.SourceColumn;
import dev.isochron.values.DataType;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How fields or columns differ from those that are expected. Each difference is a line that starts
 * with missing, extra, retyped or reordered. Nullability is not compared: a query cannot tell it.
 */
public final class SchemaDiff {
  private static final DataType SHORT = DataType.of(Kind.INTEGER, Short.SIZE);
  private static final Part<Schema.Field> FIELD =
      new Part<>(Schema.Field::getName, field -> TypeNames.of(field.getSchema()));
  private static final Part<SourceColumn> COLUMN =
      new Part<>(
          SourceColumn::name,
          column ->
              column
                  .inferredType()
                  .filter(type -> !type.equalsIgnoreCase(column.declaration()))
                  .map(type -> type + " [" + column.declaration() + "]")
                  .orElse(column.declaration()));

  private final boolean ignoresOrder;
  private final List<String> lines = new ArrayList<>();

  /** The kind and the field of each line, so that a second comparison does not repeat it. */
  private final Set<String> reported = new HashSet<>();

  public SchemaDiff(boolean ignoresOrder) {
    this.ignoresOrder = ignoresOrder;
  }

  public List<String> lines() {
    return lines;
  }

  public SchemaDiff add(Schema expected, Schema found) {
    compareRecords("", expected, found);
    return this;
  }

  public SchemaDiff add(ResolvedSchema expected, List<SourceColumn> found) {
    pair(
        "",
        expected.schema().getFields(),
        FIELD,
        found,
        COLUMN,
        (path, field, column) -> {
          if (!column.fits(field.getSchema())) {
            retyped(path, FIELD.type(field), COLUMN.type(column));
          } else if (!column.isShort()
              && expected.columnTypeOf(field).filter(SHORT::holds).isPresent()) {
            retyped(path, "an int of at most 16 bits", COLUMN.type(column));
          }
        });
    return this;
  }

  /** If both tables are of the same vendor, their declared types must be equal too. */
  public SchemaDiff add(
      List<SourceColumn> expected, List<SourceColumn> found, boolean isSameVendor) {
    pair(
        "",
        expected,
        COLUMN,
        found,
        COLUMN,
        (path, first, second) -> {
          if (!first.fits(second)
              || (isSameVendor && !first.declaration().equals(second.declaration()))) {
            retyped(path, COLUMN.type(first), COLUMN.type(second));
          }
        });
    return this;
  }

  private void compareRecords(String prefix, Schema expected, Schema found) {
    pair(
        prefix,
        expected.getFields(),
        FIELD,
        found.getFields(),
        FIELD,
        (path, first, second) -> {
          if (!areCompatible(path, first.getSchema(), second.getSchema())) {
            retyped(path, FIELD.type(first), FIELD.type(second));
          }
        });
  }

  /** Two records always count as compatible. Differences in their fields get their own lines. */
  private boolean areCompatible(String path, Schema expectedOrNull, Schema foundOrNull) {
    Schema expected = SchemaTypes.withoutNull(expectedOrNull);
    Schema found = SchemaTypes.withoutNull(foundOrNull);
    if (expected.getType() != found.getType()) {
      // Few sources can give an enum, and its values are text.
      return isText(expected) && isText(found);
    }
    switch (expected.getType()) {
      case RECORD:
        // A record that holds itself has no fields where it comes again.
        if (expected.getFields() == null || found.getFields() == null) {
          return false;
        }
        compareRecords(path + ".", expected, found);
        return true;
      case ARRAY:
        return areCompatible(path, expected.getComponentSchema(), found.getComponentSchema());
      case MAP:
        return areCompatible(path, expected.getMapSchema().getKey(), found.getMapSchema().getKey())
            && areCompatible(
                path, expected.getMapSchema().getValue(), found.getMapSchema().getValue());
      case UNION:
        return haveEqualBranches(expected, found) && haveEqualBranches(found, expected);
      case ENUM:
        return expected.getEnumValues().equals(found.getEnumValues());
      default:
        return TypeNames.of(expected).equals(TypeNames.of(found));
    }
  }

  private static boolean isText(Schema type) {
    return type.getType() == Schema.Type.ENUM || TypeNames.of(type).equals("string");
  }

  private boolean haveEqualBranches(Schema union, Schema other) {
    return union.getUnionSchemas().stream()
        .filter(branch -> branch.getType() != Schema.Type.NULL)
        .allMatch(
            branch -> other.getUnionSchemas().stream().anyMatch(each -> areEqual(branch, each)));
  }

  private boolean areEqual(Schema first, Schema second) {
    SchemaDiff inside = new SchemaDiff(ignoresOrder);
    return inside.areCompatible("", first, second) && inside.lines.isEmpty();
  }

  private <E, F> void pair(
      String prefix,
      List<E> expected,
      Part<E> wanted,
      List<F> found,
      Part<F> given,
      Comparison<E, F> comparison) {
    List<String> names = expected.stream().map(wanted::name).collect(Collectors.toList());
    NameMatcher matcher =
        new NameMatcher(names, found.stream().map(given::name).collect(Collectors.toList()));
    for (int i = 0; i < expected.size(); i++) {
      OptionalInt partner = matcher.partnerOf(i);
      if (partner.isPresent()) {
        comparison.compare(prefix + names.get(i), expected.get(i), found.get(partner.getAsInt()));
      } else {
        report("missing", prefix + names.get(i), "of type " + wanted.type(expected.get(i)));
      }
    }
    for (int i : matcher.extras()) {
      report("extra", prefix + given.name(found.get(i)), "of type " + given.type(found.get(i)));
    }
    if (!ignoresOrder) {
      for (Map.Entry<Integer, Integer> move : matcher.moves().entrySet()) {
        String detail =
            move.getKey() < move.getValue()
                ? "is after %s, expected before it"
                : "is before %s, expected after it";
        String passed = MessageText.name(prefix + names.get(move.getValue()));
        report("reordered", prefix + names.get(move.getKey()), String.format(detail, passed));
      }
    }
  }

  private void retyped(String path, String expected, String found) {
    report("retyped", path, "is " + found + ", expected " + expected);
  }

  private void report(String kind, String path, String detail) {
    if (reported.add(kind + " " + path)) {
      lines.add(kind + ": " + MessageText.name(path) + " " + detail);
    }
  }

  /** How to get the name and the type of a field or a column. */
  private static final class Part<T> {
    private final Function<T, String> name;
    private final Function<T, String> type;

    Part(Function<T, String> name, Function<T, String> type) {
      this.name = name;
      this.type = type;
    }

    String name(T part) {
      return name.apply(part);
    }

    String type(T part) {
      return MessageText.line(type.apply(part));
    }
  }

  private interface Comparison<E, F> {
    void compare(String path, E expected, F found);
  }
}
