package dev.isochron.dataset.recipe;

import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.Epochs;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import io.cdap.cdap.api.data.schema.Schema;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;

/** A field that a directive reads, with the type that it has at that line. */
final class Operand {
  private final String name;
  private final Schema schema;

  Operand(String name, Schema schema) {
    this.name = name;
    this.schema = schema;
  }

  boolean is(Kind<?>... kinds) {
    return FieldCodec.of(schema)
        .filter(type -> Arrays.asList(kinds).contains(type.kind()))
        .isPresent();
  }

  /** The field's own kind must be convertible to this one. */
  <T> Conversion<Object, T> as(Kind<T> kind) {
    return FieldCodec.of(schema).flatMap(type -> type.to(kind)).get();
  }

  /** An instant as the zone shows it. A date or a datetime is taken to be in that zone already. */
  Conversion<Object, ZonedDateTime> in(ZoneId zone) {
    if (is(Kind.DATE)) {
      return as(Kind.DATE).then((date, context) -> startOf(date, zone));
    }
    return is(Kind.WALL_CLOCK)
        ? as(Kind.WALL_CLOCK).then((clock, context) -> Epochs.inZone(clock, zone))
        : as(Kind.INSTANT).then((instant, context) -> instant.atZone(zone));
  }

  /** A day may begin after midnight, and a zone may skip it altogether. */
  private static ZonedDateTime startOf(LocalDate date, ZoneId zone) throws UnfitValueException {
    ZonedDateTime start = date.atStartOfDay(zone);
    if (!start.toLocalDate().equals(date)) {
      throw UnfitValueException.invalid("is a day that the zone " + zone + " skips");
    }
    return start;
  }

  /** {@code need} completes "the directive needs ...". */
  void require(String need, Kind<?>... kinds) {
    if (!is(kinds)) {
      throw new BadLineException(
          this + ", and the directive needs " + need,
          "Name another field, or convert this one first.");
    }
  }

  @Override
  public String toString() {
    return "the field '" + name + "' has the type " + FieldCodec.nameOf(schema);
  }
}
