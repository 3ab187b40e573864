package dev.isochron.it.standins.google;

import com.google.protobuf.NullValue;
import com.google.protobuf.Value;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeCode;
import dev.isochron.it.standins.ModelType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Base64;

/** Values as Spanner's API documents them, to and from H2 without the client's help. */
final class SpannerValues {
  private SpannerValues() {}

  static Type typeOf(ModelType type) {
    return Type.newBuilder().setCode(TypeCode.valueOf(type.name())).build();
  }

  static Value encode(TypeCode type, ResultSet row, int position) throws SQLException {
    Value.Builder value = Value.newBuilder();
    if (row.getObject(position) == null) {
      return value.setNullValue(NullValue.NULL_VALUE).build();
    }
    switch (type) {
      case BOOL -> value.setBoolValue(row.getBoolean(position));
      case FLOAT32, FLOAT64 -> {
        double number = type == TypeCode.FLOAT32 ? row.getFloat(position) : row.getDouble(position);
        value =
            Double.isFinite(number)
                ? value.setNumberValue(number)
                : value.setStringValue(Double.toString(number));
      }
      case BYTES ->
          value.setStringValue(Base64.getEncoder().encodeToString(row.getBytes(position)));
      case TIMESTAMP -> value.setStringValue(row.getObject(position, Instant.class).toString());
      default -> value.setStringValue(row.getString(position));
    }
    return value.build();
  }

  static Object decode(TypeCode type, Value value) {
    if (value.hasNullValue()) {
      return null;
    }
    String text = value.getStringValue();
    return switch (type) {
      case BOOL -> value.getBoolValue();
      case INT64 -> Long.valueOf(text);
      case FLOAT32, FLOAT64 ->
          value.hasNumberValue() ? value.getNumberValue() : Double.parseDouble(text);
      case NUMERIC -> new BigDecimal(text);
      case BYTES -> Base64.getDecoder().decode(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> OffsetDateTime.parse(text);
      case STRING -> text;
      default -> throw new IllegalArgumentException("A parameter of type " + type);
    };
  }
}
