package dev.isochron.support.source;

import dev.isochron.fields.TypeNames;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;
import java.util.Optional;

/** A column as the database has it now, and the field types that it can be said to have. */
public final class SourceColumn {
  /** Among the types, for a column that takes a decimal of any size. */
  public static final String ANY_DECIMAL = "decimal";

  /** Among the types, for a column of at most 16 bits. */
  public static final String SHORT = "short";

  // These names travel in JSON from a source's JAR to another, which may be of another release.
  private final String name;
  private final String declaration;
  private final List<String> types;

  public SourceColumn(String name, String declaration, List<String> types) {
    this.name = name;
    this.declaration = declaration;
    this.types = types;
  }

  /** The name of its field. */
  public String name() {
    return name;
  }

  /** Its type in the database's words. */
  public String declaration() {
    return declaration;
  }

  /** The type that a source infers, as {@link TypeNames} has it. Empty if it knows none. */
  public Optional<String> inferredType() {
    return types.stream().findFirst();
  }

  public boolean fits(Schema field) {
    Schema type = field.isNullable() ? field.getNonNullable() : field;
    return fits(type.getType() == Schema.Type.ENUM ? "string" : TypeNames.of(type));
  }

  public boolean isShort() {
    return types.contains(SHORT);
  }

  /** Compares columns of two different databases, where either type may stand in for the other. */
  public boolean fits(SourceColumn other) {
    return other.inferredType().filter(this::fits).isPresent()
        || inferredType().filter(other::fits).isPresent();
  }

  private boolean fits(String type) {
    return types.contains(type) || (type.startsWith(ANY_DECIMAL) && types.contains(ANY_DECIMAL));
  }
}
