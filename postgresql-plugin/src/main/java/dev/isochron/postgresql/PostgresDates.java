package dev.isochron.postgresql;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.values.Epochs;
import dev.isochron.values.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Dates and timestamps as PostgreSQL spells them, and as it counts them in binary. */
final class PostgresDates {
  /** The server counts from 2000. */
  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

  private static final long EPOCH_SECOND = TimeUnit.DAYS.toSeconds(EPOCH_DAY);

  private PostgresDates() {}

  /** Empty for a kind whose own text the server reads. */
  static Optional<Function<Object, String>> spellingOf(Kind<?> kind) {
    if (kind.equals(Kind.DATE)) {
      return Optional.of(value -> text((LocalDate) value));
    }
    if (kind.equals(Kind.WALL_CLOCK)) {
      return Optional.of(value -> text((LocalDateTime) value));
    }
    return kind.equals(Kind.INSTANT)
        ? Optional.of(value -> text((Instant) value))
        : Optional.empty();
  }

  /** The text that the server reads for a column value. */
  static Function<Object, String> serverSpelling(ColumnMapping<?> mapping) {
    return spellingOf(mapping.kind()).orElse(value -> Objects.requireNonNull(mapping.text(value)));
  }

  static String text(LocalDate date) {
    return withEra(date, "");
  }

  static String text(LocalDateTime clock) {
    return clockText(clock, "");
  }

  static String text(Instant instant) {
    return clockText(Epochs.clockInUtc(instant), "+00");
  }

  private static String clockText(LocalDateTime clock, String offset) {
    return withEra(clock.toLocalDate(), " " + Kind.TIME.format(clock.toLocalTime()) + offset);
  }

  /** PostgreSQL has no year 0 and no signed years: ISO's year 0 is 1 BC. */
  private static String withEra(LocalDate date, String time) {
    int year = date.getYear();
    String iso = date.toString();
    String digits = Integer.toString(year < 1 ? 1 - year : year);
    return "0000".substring(Math.min(4, digits.length()))
        + digits
        + iso.substring(iso.length() - "-MM-DD".length())
        + time
        + (year < 1 ? " BC" : "");
  }

  static int toDays(LocalDate date) {
    return Math.toIntExact(date.toEpochDay() - EPOCH_DAY);
  }

  static LocalDate ofDays(int days) {
    return LocalDate.ofEpochDay(days + EPOCH_DAY);
  }

  static long toMicros(Instant instant) {
    return Epochs.toUnits(instant.minusSeconds(EPOCH_SECOND), Epochs.MICROS_PER_SECOND);
  }

  static Instant ofMicros(long micros) {
    return Epochs.toInstant(micros, Epochs.MICROS_PER_SECOND).plusSeconds(EPOCH_SECOND);
  }
}
