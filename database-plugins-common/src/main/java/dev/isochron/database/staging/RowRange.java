package dev.isochron.database.staging;

import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.sql.Identifiers;
import java.util.ArrayList;
import java.util.List;

/** A range of staged rows, counted through a list of parts in order. */
public final class RowRange {
  /** The longest IN list that every database takes. */
  private static final int MOST_LISTED = 1000;

  private final List<StagedPart> parts;
  private final long from;
  private final long to;

  private RowRange(List<StagedPart> parts, long from, long to) {
    this.parts = parts;
    this.from = from;
    this.to = to;
  }

  public static RowRange of(List<StagedPart> parts) {
    return new RowRange(parts, 0, parts.stream().mapToLong(StagedPart::rows).sum());
  }

  public long size() {
    return to - from;
  }

  public RowRange firstHalf() {
    return new RowRange(parts, from, from + size() / 2);
  }

  public RowRange secondHalf() {
    return new RowRange(parts, from + size() / 2, to);
  }

  /** A condition on the staging table, in brackets, for a range that is not empty. */
  public String filter(Identifiers names) {
    String partColumn = names.quote(StagingRules.PART);
    List<String> whole = new ArrayList<>();
    List<String> tests = new ArrayList<>();
    long start = 0;
    for (StagedPart part : parts) {
      long first = Math.max(from - start, 0) + 1;
      long last = Math.min(to - start, part.rows());
      if (first == 1 && last == part.rows()) {
        whole.add(Long.toString(part.id()));
      } else if (first <= last) {
        tests.add(
            partColumn
                + " = "
                + part.id()
                + " AND "
                + names.quote(StagingRules.ROW)
                + " BETWEEN "
                + first
                + " AND "
                + last);
      }
      start += part.rows();
    }
    for (int i = 0; i < whole.size(); i += MOST_LISTED) {
      List<String> listed = whole.subList(i, Math.min(i + MOST_LISTED, whole.size()));
      tests.add(partColumn + " IN (" + String.join(", ", listed) + ")");
    }
    return "(" + String.join(" OR ", tests) + ")";
  }
}
