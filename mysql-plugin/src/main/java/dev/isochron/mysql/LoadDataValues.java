package dev.isochron.mysql;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.bulk.TabbedText;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.values.Epochs;
import dev.isochron.values.Kind;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Optional;

/** How each column's values are spelled for LOAD DATA, and the SQL that some need on arrival. */
final class LoadDataValues {
  private static final int NANOS_PER_MICRO = 1000;
  private static final int SIXTY = 60;

  private LoadDataValues() {}

  /** SQL around a variable, for a column that would take the text itself for its value. */
  static Optional<String> conversion(Column column, Kind<?> kind) {
    if (kind.equals(Kind.BYTES)) {
      return Optional.of("UNHEX(%s)");
    }
    return column.typeName().equals("bit") ? Optional.of("CAST(%s AS UNSIGNED)") : Optional.empty();
  }

  static Payload.Encoder encoder(ColumnMapping<?> mapping) {
    Kind<?> kind = mapping.kind();
    if (kind.equals(Kind.BYTES)) {
      return (value, out) -> out.hex((byte[]) value);
    }
    if (kind.equals(Kind.BITS)) {
      return (value, out) -> out.utf8(new BigInteger(1, (byte[]) value).toString());
    }
    if (kind.equals(Kind.BOOLEAN)) {
      return (value, out) -> out.int8((Boolean) value ? '1' : '0');
    }
    if (kind.equals(Kind.FLOAT)) {
      // The server parses a double and then narrows it, which would round a short spelling twice.
      return (value, out) -> out.utf8(Double.toString((Float) value));
    }
    if (kind.equals(Kind.YEAR)) {
      // With fewer digits, 0 means 2000.
      return (value, out) -> out.digits(((Long) value).intValue(), 4);
    }
    if (kind.equals(Kind.DATE)) {
      return (value, out) -> date((LocalDate) value, out);
    }
    if (kind.equals(Kind.ELAPSED)) {
      return (value, out) -> elapsed((Duration) value, out);
    }
    if (kind.equals(Kind.WALL_CLOCK)) {
      return (value, out) -> clock((LocalDateTime) value, out);
    }
    if (kind.equals(Kind.INSTANT)) {
      return (value, out) -> clock(Epochs.clockInUtc((Instant) value), out);
    }
    return (value, out) -> TabbedText.escaped(Objects.requireNonNull(mapping.text(value)), out);
  }

  private static Payload date(LocalDate date, Payload out) {
    return out.digits(date.getYear(), 4)
        .int8('-')
        .digits(date.getMonthValue(), 2)
        .int8('-')
        .digits(date.getDayOfMonth(), 2);
  }

  private static void clock(LocalDateTime clock, Payload out) {
    time(
        Duration.ofNanos(clock.toLocalTime().toNanoOfDay()),
        date(clock.toLocalDate(), out).int8(' '));
  }

  private static void elapsed(Duration elapsed, Payload out) {
    time(elapsed.abs(), elapsed.isNegative() ? out.int8('-') : out);
  }

  private static void time(Duration size, Payload out) {
    int seconds = (int) size.getSeconds();
    int hours = seconds / SIXTY / SIXTY;
    out.digits(hours, hours < 100 ? 2 : 3)
        .int8(':')
        .digits(seconds / SIXTY % SIXTY, 2)
        .int8(':')
        .digits(seconds % SIXTY, 2)
        .int8('.')
        .digits(size.getNano() / NANOS_PER_MICRO, 6);
  }
}
