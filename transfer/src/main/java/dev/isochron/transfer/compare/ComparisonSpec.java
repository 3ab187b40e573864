package dev.isochron.transfer.compare;

import static java.util.Collections.emptyList;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** What to compare, and how much to show. Unset options have their defaults. */
public final class ComparisonSpec {
  public static final int DEFAULT_LIMIT = 10;

  /** Empty for a primary key, or for whole rows if there is none. */
  public List<String> key = emptyList();

  /** Empty for all. */
  public List<String> columns = emptyList();

  public List<String> excluded = emptyList();
  public ZoneId wallClockZone = ZoneOffset.UTC;
  public OnHiddenData onHiddenData = OnHiddenData.FAIL;

  /** The most differences to describe. All are counted. */
  public int limit = DEFAULT_LIMIT;
}
