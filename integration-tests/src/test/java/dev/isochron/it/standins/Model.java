package dev.isochron.it.standins;

import java.sql.JDBCType;

/** How one vendor's types are kept in a {@link ModelDatabase}. */
public interface Model {
  /** The H2 type that holds the values. */
  String storage(ModelType type);

  /** The vendor's type for an expression of this H2 type. */
  String typeOfExpression(JDBCType type, int precision, int scale);

  /** From the vendor's literal to H2's. */
  default String literal(ModelType type, String literal) {
    return literal;
  }
}
