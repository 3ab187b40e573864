package dev.isochron.transfer.compare;

import static dev.isochron.values.Kind.BITS;
import static dev.isochron.values.Kind.BOOLEAN;
import static dev.isochron.values.Kind.BYTES;
import static dev.isochron.values.Kind.DATE;
import static dev.isochron.values.Kind.DECIMAL;
import static dev.isochron.values.Kind.DOUBLE;
import static dev.isochron.values.Kind.ELAPSED;
import static dev.isochron.values.Kind.FLOAT;
import static dev.isochron.values.Kind.INSTANT;
import static dev.isochron.values.Kind.INTEGER;
import static dev.isochron.values.Kind.INTERVAL;
import static dev.isochron.values.Kind.OFFSET_INSTANT;
import static dev.isochron.values.Kind.OFFSET_TIME;
import static dev.isochron.values.Kind.TIME;
import static dev.isochron.values.Kind.WALL_CLOCK;
import static dev.isochron.values.Kind.YEAR;
import static dev.isochron.values.Kind.ZONED_INSTANT;
import static java.util.Arrays.asList;

import dev.isochron.values.Conversion;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import java.util.List;
import java.util.Optional;

/** Chooses the kind that the values of two columns are converted to for comparing. */
final class CommonKind {
  /** The first group that has both kinds wins, and they are compared as its first member. */
  private static final List<List<Kind<?>>> GROUPS =
      asList(
          asList(DECIMAL, BOOLEAN, INTEGER, YEAR, BITS),
          asList(FLOAT, BOOLEAN, INTEGER, YEAR, BITS, DECIMAL),
          asList(DOUBLE, BOOLEAN, INTEGER, YEAR, BITS, DECIMAL, FLOAT),
          asList(BYTES, BITS),
          asList(DATE, YEAR),
          asList(WALL_CLOCK, DATE),
          asList(OFFSET_INSTANT, ZONED_INSTANT),
          // Not as wall clocks, which would give the two instants of a repeated hour one value.
          asList(INSTANT, DATE, WALL_CLOCK, OFFSET_INSTANT, ZONED_INSTANT),
          asList(OFFSET_TIME),
          asList(TIME, OFFSET_TIME),
          asList(INTERVAL),
          asList(ELAPSED, TIME, OFFSET_TIME, INTERVAL),
          asList(ELAPSED, INTEGER, INTERVAL));

  private CommonKind() {}

  /** For columns of which at most one is text. Empty if they have no value in common. */
  static Optional<Kind<?>> of(ComparedColumn one, ComparedColumn other) {
    if (one.kind().isNested() || other.kind().isNested()) {
      return Optional.empty();
    }
    if (one.isText() || other.isText()) {
      return Optional.of(withText((one.isText() ? other : one).kind()));
    }
    // Of the types of this kind, some keep a region and some only its offset.
    if (one.kind() == ZONED_INSTANT && other.kind() == ZONED_INSTANT && one.hasTypeOf(other)) {
      return Optional.of(ZONED_INSTANT);
    }
    return GROUPS.stream()
        .filter(group -> group.contains(one.kind()) && group.contains(other.kind()))
        .findFirst()
        .map(group -> group.get(0));
  }

  private static Kind<?> withText(Kind<?> typed) {
    if (typed.equals(BITS)) {
      return DECIMAL;
    }
    // Text may have an offset.
    return typed.equals(DATE) || typed.equals(WALL_CLOCK) ? INSTANT : typed;
  }

  /** Fails for a value that the common kind cannot hold exactly. */
  static <A, B> Conversion<Object, B> conversion(Kind<A> from, Kind<B> common) {
    Conversion<A, B> conversion =
        Conversions.between(from, common)
            .orElseGet(
                () ->
                    through(from, INTEGER, common)
                        .orElseGet(() -> through(from, TIME, common).get()));
    return (value, context) -> conversion.apply(from.cast(value), context);
  }

  private static <A, V, B> Optional<Conversion<A, B>> through(
      Kind<A> from, Kind<V> via, Kind<B> to) {
    return Conversions.between(from, via)
        .flatMap(first -> Conversions.between(via, to).map(second -> first.then(second)));
  }
}
