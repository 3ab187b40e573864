package dev.isochron.transfer.compare;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a comparison found. All its text is fit to print. */
public final class ComparisonResult {
  public final BothSides<String> tables;
  public final BothSides<Long> rows;
  public final int comparedColumns;

  /** Empty if whole rows were matched. */
  public final List<String> key;

  /** A sentence for each column, or column's values, that could not be compared. */
  public final List<String> gaps;

  /** A sentence for each table that hides data from its account. */
  public final List<String> hidden;

  /** Sentences on what else the comparison leaves out. */
  public final List<String> notes;

  /** The first ones only, in the key's order. */
  public final List<Difference> differences = new ArrayList<>();

  private final Counts counts = new Counts();

  /** The join adds the counts and the differences. */
  ComparisonResult(
      BothSides<OpenTable> compared, BothSides<Long> rows, ColumnPlan plan, List<String> hidden) {
    this.hidden = hidden;
    tables = BothSides.of(side -> ReportText.name(compared.on(side).table.name().toString()));
    this.rows = rows;
    comparedColumns = plan.forms.size();
    key = IntStream.range(0, plan.keySize).mapToObj(plan::label).collect(toList());
    notes = plan.notes;
    gaps = new ArrayList<>(plan.gaps());
  }

  /** Numbers of rows. */
  public static final class Counts {
    long same;
    long differing;
    long repeatedKeys;

    public long same() {
      return same;
    }

    public long differing() {
      return differing;
    }

    /** The keys that several rows of one table have. */
    public long repeatedKeys() {
      return repeatedKeys;
    }
  }

  /** A row that differs, or that only one table has. */
  public static final class Difference {
    public final String headline;

    /** By column, the values that differ, each cut to the part where they do. */
    public final Map<String, BothSides<String>> values = new LinkedHashMap<>();

    Difference(String headline) {
      this.headline = headline;
    }
  }

  public Counts counts() {
    return counts;
  }

  /** How many rows only this side has. */
  public long onlyIn(Side side) {
    return rows.on(side) - counts.same - counts.differing;
  }

  public long differenceCount() {
    return counts.differing + onlyIn(Side.FROM) + onlyIn(Side.TO);
  }

  /** Whether all that the accounts can see is equal. */
  public boolean matches() {
    return differenceCount() == 0 && gaps.isEmpty();
  }
}
