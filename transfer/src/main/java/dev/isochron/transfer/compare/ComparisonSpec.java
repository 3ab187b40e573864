package dev.isochron.transfer.compare;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** What to compare, and how much to show. Unset options have their defaults. */
public final class ComparisonSpec {
  public static final int DEFAULT_LIMIT = 10;

  /** Empty for a primary key, or for whole rows if there is none. */
  public List<String> key = emptyList();

  /** Empty for all. */
  public List<String> columns = emptyList();

  public List<String> excluded = emptyList();

  /** For a spec that serves many tables, of which only some have the excluded columns. */
  public boolean excludedMayBeAbsent;

  /** From a column of the first table to its partner in the second, where their names differ. */
  public Map<String, String> renames = emptyMap();

  /** A condition in the first table's SQL. It filters the second table too, if it runs there. */
  @Nullable public String where;

  public ZoneId wallClockZone = ZoneOffset.UTC;
  public OnHiddenData onHiddenData = OnHiddenData.FAIL;

  /** The most differences to describe. All are counted. */
  public int limit = DEFAULT_LIMIT;
}
