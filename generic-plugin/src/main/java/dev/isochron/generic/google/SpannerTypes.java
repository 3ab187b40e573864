package dev.isochron.generic.google;

import dev.isochron.database.mapping.Binder;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.Getter;
import dev.isochron.database.mapping.JsonKeys;
import dev.isochron.database.mapping.StandardTypes;
import dev.isochron.database.table.Column;
import dev.isochron.values.Kind;
import java.sql.PreparedStatement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import javax.annotation.Nullable;

/** What happens to each Spanner type. */
final class SpannerTypes extends GoogleTypes {
  private static final int NANOSECONDS = 9;

  @Nullable
  @Override
  ColumnMapping<?> byName(Column column) {
    switch (column.typeName()) {
      case "bool":
        return StandardTypes.bool().nullAs(Types.BOOLEAN);
      case "int64":
        return StandardTypes.integer(64, false).nullAs(Types.BIGINT);
      case "float32":
        return StandardTypes.real().nullAs(Types.REAL);
      case "float64":
        return StandardTypes.doublePrecision().nullAs(Types.DOUBLE);
      case "numeric":
        return StandardTypes.decimal(38, 9).nullAs(Types.NUMERIC);
      case "string":
        return StandardTypes.text(column.length()).nullAs(Types.VARCHAR);
      case "json":
        // PARSE_JSON fails on a number that it would round.
        return StandardTypes.typedText()
            .as(Kind.JSON)
            .nullAs(Types.VARCHAR)
            .boundAs("PARSE_JSON(?)")
            .limitedBy(JsonKeys::requireDistinct);
      case "uuid":
        return StandardTypes.typedText()
            .as(Kind.UUID)
            .nullAs(Types.VARCHAR)
            .boundAs("CAST(? AS UUID)");
      case "bytes":
        return StandardTypes.binary(column.length(), false).nullAs(Types.VARBINARY);
      case "date":
        // The driver's own dates go through a calendar that is Julian before 1582.
        return StandardTypes.date()
            .readBy(Getter.parsing(Kind.DATE))
            .nullAs(Types.DATE)
            .limitedBy(GoogleSql.DATES);
      case "timestamp":
        return timestamp();
      default:
        return null;
    }
  }

  /** Read as text: as an OffsetDateTime, the last second of 1969 comes as the first of 1970. */
  private static ColumnMapping<Instant> timestamp() {
    Binder<OffsetDateTime> binder = PreparedStatement::setObject;
    return StandardTypes.instant(
            NANOSECONDS,
            Getter.parsing(Kind.INSTANT),
            binder.of(instant -> instant.atOffset(ZoneOffset.UTC)))
        .nullAs(Types.TIMESTAMP)
        .limitedBy(GoogleSql.INSTANTS);
  }
}
