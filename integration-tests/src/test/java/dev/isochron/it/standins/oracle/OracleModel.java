package dev.isochron.it.standins.oracle;

import dev.isochron.it.standins.Model;
import dev.isochron.it.standins.ModelType;
import java.sql.JDBCType;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;

/** How Oracle's types are kept in H2. Dates and intervals are Oracle's own bytes, which sort. */
final class OracleModel implements Model {
  static final String LOCAL_ZONE = "TIMESTAMP WITH LOCAL TIME ZONE";

  private static final Map<String, Function<String, byte[]>> ENCODERS =
      Map.of(
          "DATE",
          OracleBytes::date,
          "TIMESTAMP",
          OracleBytes::timestamp,
          "TIMESTAMP WITH TIME ZONE",
          OracleBytes::withTimeZone,
          LOCAL_ZONE,
          OracleModel::inUtc,
          "INTERVAL DAY TO SECOND",
          OracleBytes::dayToSecond,
          "INTERVAL YEAR TO MONTH",
          OracleBytes::yearToMonth);

  static boolean isKeptAsBytes(ModelType type) {
    return ENCODERS.containsKey(type.name());
  }

  @Override
  public String storage(ModelType type) {
    return switch (type.name()) {
      case "NUMBER", "INTEGER", "FLOAT" -> "DECFLOAT";
      case "BINARY_FLOAT" -> "REAL";
      case "BINARY_DOUBLE" -> "DOUBLE PRECISION";
      case "BOOLEAN" -> "BOOLEAN";
      case "CLOB", "NCLOB", "XMLTYPE" -> "CLOB";
      case "BLOB" -> "BLOB";
      case "RAW", "LONG RAW", "BFILE" -> "VARBINARY";
      default -> isKeptAsBytes(type) ? "VARBINARY" : "VARCHAR";
    };
  }

  @Override
  public String typeOfExpression(JDBCType type, int precision, int scale) {
    return switch (type) {
      case INTEGER, BIGINT, NUMERIC, DECIMAL -> "NUMBER";
      default -> "VARCHAR2(4000)";
    };
  }

  /** A date that is spelled as a plain string follows the formats of the tests' session. */
  @Override
  public String literal(ModelType type, String literal) {
    if (isKeptAsBytes(type)) {
      byte[] bytes =
          ENCODERS
              .get(type.name())
              .apply(literal.substring(literal.indexOf('\'') + 1, literal.length() - 1));
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return literal
        .replace("EMPTY_BLOB()", "X''")
        .replace("EMPTY_CLOB()", "CAST(X'' AS CLOB)")
        .replaceFirst("^(-?[\\d.]+([eE]-?\\d+)?)[df]$", "$1")
        .replaceFirst("^HEXTORAW\\((.*)\\)$", "X$1")
        .replaceFirst("^XMLTYPE\\((.*)\\)$", "$1");
  }

  /** This type keeps no zone of its own. */
  private static byte[] inUtc(String literal) {
    byte[] bytes = OracleBytes.withTimeZone(literal);
    bytes[11] = 20;
    bytes[12] = 60;
    return bytes;
  }
}
