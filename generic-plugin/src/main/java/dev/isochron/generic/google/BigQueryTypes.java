package dev.isochron.generic.google;

import dev.isochron.database.mapping.Binder;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.Getter;
import dev.isochron.database.mapping.JsonKeys;
import dev.isochron.database.mapping.StandardTypes;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.time.Instant;
import javax.annotation.Nullable;

/**
 * What happens to each BigQuery type. Its drivers know no {@code java.time}, cut a TIME to
 * milliseconds and give DATETIME and TIMESTAMP one JDBC code. So types go by name, the server
 * formats dates and times, and every parameter is text with a cast.
 */
final class BigQueryTypes extends GoogleTypes {
  private static final String DAY = "%E4Y-%m-%d";
  private static final String CLOCK = "%H:%M:%E6S";
  private static final int MICROSECONDS = 6;

  /** A BIGNUMERIC is a 256-bit integer with 38 decimal places. */
  private static final BigDecimal BIGNUMERIC_LIMIT =
      new BigDecimal(BigInteger.ONE.shiftLeft(255), 38);

  @Nullable
  @Override
  ColumnMapping<?> byName(Column column) {
    switch (column.typeName()) {
      case "bool":
      case "boolean":
        return cast(StandardTypes.bool(), "BOOL");
      case "int64":
      case "integer":
        return cast(StandardTypes.integer(64, false), "INT64");
      case "float64":
      case "float":
        return cast(StandardTypes.doublePrecision(), "FLOAT64").limitedBy(Limits.unsignedZero(0d));
      case "numeric":
        return cast(decimal(column, 38, 9), "NUMERIC");
      case "bignumeric":
        return cast(decimal(column, 77, 38), "BIGNUMERIC")
            .limitedBy(
                Limits.range(
                    Kind.DECIMAL,
                    BIGNUMERIC_LIMIT.negate(),
                    BIGNUMERIC_LIMIT.subtract(BIGNUMERIC_LIMIT.ulp())));
      case "string":
        return StandardTypes.text(column.length()).boundAsText(text -> text);
      case "json":
        // PARSE_JSON fails on a number that it would round.
        return StandardTypes.typedText()
            .as(Kind.JSON)
            .boundAsText(text -> text)
            .boundAs("PARSE_JSON(?)")
            .limitedBy(JsonKeys::requireDistinct);
      case "bytes":
        return StandardTypes.binary(column.length(), false)
            .boundAsText(Kind.BYTES::format)
            .boundAs("FROM_HEX(?)");
      case "geography":
        // WKB does not say which side of a ring is inside, so it could come back as another shape.
        return StandardTypes.binary(0, false)
            .selectedAs(shape -> "ST_ASBINARY(" + shape + ")")
            .readOnly();
      case "date":
        return formatted(StandardTypes.date(), "DATE", DAY).limitedBy(GoogleSql.DATES);
      case "time":
        return formatted(StandardTypes.time(MICROSECONDS), "TIME", CLOCK);
      case "datetime":
        return formatted(StandardTypes.wallClock(MICROSECONDS), "DATETIME", DAY + "T" + CLOCK)
            .limitedBy(Limits.range(Kind.WALL_CLOCK, GoogleSql.FIRST, GoogleSql.LAST));
      case "timestamp":
        return timestamp();
      default:
        return null;
    }
  }

  private static ColumnMapping<BigDecimal> decimal(Column column, int precision, int scale) {
    return column.precision() == 0
        ? StandardTypes.decimal(precision, scale)
        : StandardTypes.decimal(column.precision(), column.scale());
  }

  private static ColumnMapping<Instant> timestamp() {
    Binder<String> text = PreparedStatement::setString;
    return cast(
            StandardTypes.instant(
                MICROSECONDS, Getter.parsing(Kind.INSTANT), text.of(Kind.INSTANT::format)),
            "TIMESTAMP")
        .selectedAs(value -> "FORMAT_TIMESTAMP('" + DAY + "T" + CLOCK + "Z', " + value + ", 'UTC')")
        .limitedBy(GoogleSql.INSTANTS);
  }

  private static <T> ColumnMapping<T> formatted(
      ColumnMapping<T> mapping, String type, String format) {
    return cast(mapping, type)
        .selectedAs(value -> "FORMAT_" + type + "('" + format + "', " + value + ")")
        .readBy(Getter.parsing(mapping.kind()));
  }

  private static <T> ColumnMapping<T> cast(ColumnMapping<T> mapping, String type) {
    return mapping.boundAsText(mapping.kind()::format).boundAs("CAST(? AS " + type + ")");
  }
}
