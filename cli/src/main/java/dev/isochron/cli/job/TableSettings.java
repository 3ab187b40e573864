package dev.isochron.cli.job;

import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * What to take of a table, and where it goes.
 *
 * @param columns empty for all
 */
public record TableSettings(
    @Nullable String toTable,
    @Nullable String where,
    List<String> key,
    List<String> columns,
    List<String> excluded,
    Map<String, String> renames) {
  /** Whether only some rows or columns are taken, or some column gets another name. */
  public boolean filtersOrRenames() {
    return where != null || !columns.isEmpty() || !excluded.isEmpty() || !renames.isEmpty();
  }
}
