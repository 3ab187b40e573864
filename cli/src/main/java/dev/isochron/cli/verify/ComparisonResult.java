package dev.isochron.cli.verify;

import java.util.List;

/**
 * What a comparison found. All its text is fit to print.
 *
 * @param key empty if whole rows were matched
 * @param gaps a sentence for each column, or column's values, that could not be compared
 * @param hidden a sentence for each table that hides data from its account
 * @param notes sentences on what else the comparison leaves aside
 * @param differences the first ones only
 */
public record ComparisonResult(
    BothSides<String> tables,
    BothSides<Long> rows,
    List<String> key,
    int comparedColumns,
    List<String> gaps,
    List<String> hidden,
    List<String> notes,
    Counts counts,
    List<Difference> differences) {

  /**
   * Numbers of rows.
   *
   * @param repeatedKeys the keys that several rows of one table have
   */
  public record Counts(long same, long differing, BothSides<Long> alone, long repeatedKeys) {
    public long differences() {
      return differing + alone.from() + alone.to();
    }
  }

  /**
   * One row.
   *
   * @param columns empty unless both tables have the row
   */
  public record Difference(String headline, List<ColumnDifference> columns) {}

  /** Each value is cut to the part where the two differ. */
  public record ColumnDifference(String column, BothSides<String> values) {}

  /** Whether all that the accounts can see is equal. */
  public boolean matches() {
    return counts.differences() == 0 && gaps.isEmpty();
  }
}
