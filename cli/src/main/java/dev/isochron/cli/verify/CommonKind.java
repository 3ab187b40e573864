package dev.isochron.cli.verify;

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

import dev.isochron.values.Conversion;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The kind in which the values of two columns meet. */
final class CommonKind {
  private record Meeting(Kind<?> kind, Set<Kind<?>> members) {
    Meeting(Kind<?> kind, Kind<?>... members) {
      this(kind, Set.of(members));
    }
  }

  /** The first that has both kinds wins. */
  private static final List<Meeting> MEETINGS =
      List.of(
          new Meeting(DECIMAL, BOOLEAN, INTEGER, YEAR, BITS, DECIMAL),
          new Meeting(FLOAT, BOOLEAN, INTEGER, YEAR, BITS, DECIMAL, FLOAT),
          new Meeting(DOUBLE, BOOLEAN, INTEGER, YEAR, BITS, DECIMAL, FLOAT, DOUBLE),
          new Meeting(BYTES, BITS, BYTES),
          new Meeting(DATE, YEAR, DATE),
          new Meeting(WALL_CLOCK, DATE, WALL_CLOCK),
          new Meeting(OFFSET_INSTANT, OFFSET_INSTANT, ZONED_INSTANT),
          // Not as wall clocks, which would give the two instants of a repeated hour one value.
          new Meeting(INSTANT, DATE, WALL_CLOCK, INSTANT, OFFSET_INSTANT, ZONED_INSTANT),
          new Meeting(OFFSET_TIME, OFFSET_TIME),
          new Meeting(TIME, TIME, OFFSET_TIME),
          new Meeting(INTERVAL, INTERVAL),
          new Meeting(ELAPSED, TIME, OFFSET_TIME, ELAPSED, INTERVAL),
          new Meeting(ELAPSED, INTEGER, ELAPSED, INTERVAL));

  private CommonKind() {}

  /** For columns of which at most one is text. Empty if they have no value in common. */
  static Optional<Kind<?>> of(ComparedColumn one, ComparedColumn other) {
    if (one.isText() || other.isText()) {
      return Optional.of(withText((one.isText() ? other : one).kind()));
    }
    // Of the types of this kind, some keep a region and some only its offset.
    if (one.kind().equals(ZONED_INSTANT)
        && other.kind().equals(ZONED_INSTANT)
        && one.declared().typeName().equals(other.declared().typeName())) {
      return Optional.of(ZONED_INSTANT);
    }
    return MEETINGS.stream()
        .filter(meeting -> meeting.members().containsAll(List.of(one.kind(), other.kind())))
        .findFirst()
        .map(Meeting::kind);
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
            .or(() -> through(from, INTEGER, common))
            .or(() -> through(from, TIME, common))
            .orElseThrow();
    return (value, context) -> conversion.apply(from.cast(value), context);
  }

  private static <A, V, B> Optional<Conversion<A, B>> through(
      Kind<A> from, Kind<V> via, Kind<B> to) {
    return Conversions.between(from, via)
        .flatMap(first -> Conversions.between(via, to).map(second -> first.then(second)));
  }
}
