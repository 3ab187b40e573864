package dev.isochron.it.probe;

import java.time.LocalDate;

/** A developer's class with a date. */
public final class Visit {
  long id = 1;
  LocalDate day = LocalDate.of(2023, 7, 14);
}
