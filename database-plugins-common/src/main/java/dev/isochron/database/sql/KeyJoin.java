package dev.isochron.database.sql;

import dev.isochron.database.table.TableName;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Staged rows matched to their target's by key, in the spellings that databases have for it. */
public final class KeyJoin {
  private static final String STAGED = "isochron_s";
  private static final String TARGET = "isochron_t";

  private final Identifiers names;
  private final TableName target;

  /** As it follows UPDATE or FROM. */
  private final String rows;

  private final String staged;
  private final String filter;
  private final List<String> key;
  private final List<String> changed;

  /** The filter picks staged rows. Changed are the columns that an update sets. */
  public KeyJoin(
      Identifiers names,
      TableName target,
      String rows,
      TableName staged,
      String filter,
      List<String> key,
      List<String> changed) {
    this.names = names;
    this.target = target;
    this.rows = rows;
    this.staged = names.quote(staged) + " " + STAGED;
    this.filter = filter;
    this.key = key;
    this.changed = changed;
  }

  /** With a table hint, or none. */
  public String merge(String hint) {
    return String.format(
        "MERGE INTO %s%s %s USING (SELECT * FROM %s WHERE %s) %s ON (%s) WHEN MATCHED THEN UPDATE SET %s",
        rows, hint, TARGET, staged, filter, STAGED, match(TARGET), assignments(""));
  }

  /** A MERGE that also inserts these columns. The list is as an INSERT has it before VALUES. */
  public String mergeOrInsert(String columnList, List<String> columns) {
    return String.format(
        "%s WHEN NOT MATCHED THEN INSERT %sVALUES (%s)",
        merge(""), columnList, names.list(STAGED + ".", columns));
  }

  /** Whether an update sets a column that it matches by. */
  public boolean changesKey() {
    return !Collections.disjoint(key, changed);
  }

  /** For Oracle, whose MERGE cannot set what it matches by. The pseudocolumn identifies a row. */
  public String mergeBy(String pseudocolumn) {
    return String.format(
        "MERGE INTO %1$s %2$s USING (SELECT %2$s.%3$s AS isochron_id, %4$s.* FROM %5$s JOIN %1$s %2$s ON %6$s WHERE %7$s) %4$s"
            + " ON (%2$s.%3$s = %4$s.isochron_id) WHEN MATCHED THEN UPDATE SET %8$s",
        rows, TARGET, pseudocolumn, STAGED, staged, match(TARGET), filter, assignments(""));
  }

  public String updateFrom() {
    return String.format(
        "UPDATE %s SET %s FROM %s WHERE %s AND %s",
        rows, assignments(""), staged, match(bareTarget()), filter);
  }

  public String updateJoined() {
    return String.format(
        "UPDATE %s %s JOIN %s ON %s SET %s WHERE %s",
        rows, TARGET, staged, match(TARGET), assignments(TARGET + "."), filter);
  }

  public String deleteIn() {
    return String.format(
        "DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM %3$s WHERE %4$s)",
        rows, names.list("", key), staged, filter);
  }

  public String deleteExisting() {
    return String.format(
        "DELETE FROM %s WHERE EXISTS (SELECT 1 FROM %s WHERE %s AND %s)",
        rows, staged, match(bareTarget()), filter);
  }

  public String deleteUsing() {
    return String.format(
        "DELETE FROM %s USING %s WHERE %s AND %s", rows, staged, match(bareTarget()), filter);
  }

  public String deleteJoined() {
    return String.format(
        "DELETE %1$s FROM %1$s JOIN %2$s ON %3$s WHERE %4$s", rows, staged, match(rows), filter);
  }

  /** Selects these columns of the staged rows. */
  public String select(List<String> columns) {
    return "SELECT " + names.list("", columns) + " FROM " + staged + " WHERE " + filter;
  }

  /** The same for the rows whose key the target lacks. */
  public String selectMissing(List<String> columns) {
    return String.format(
        "%s AND NOT EXISTS (SELECT 1 FROM %s %s WHERE %s)",
        select(columns), rows, TARGET, match(TARGET));
  }

  /** What follows FROM to give the staged rows, or only those whose key the target has. */
  public String stagedRows(boolean ifMatched) {
    String all = staged + " WHERE " + filter;
    return ifMatched
        ? String.format(
            "%s AND EXISTS (SELECT 1 FROM %s %s WHERE %s)", all, rows, TARGET, match(TARGET))
        : all;
  }

  /** The same for the target's rows that have a staged key; for all of them if there is no key. */
  public String targetRows() {
    String all = rows + " " + TARGET;
    return key.isEmpty()
        ? all
        : String.format(
            "%s WHERE EXISTS (SELECT 1 FROM %s WHERE %s AND %s)",
            all, staged, match(TARGET), filter);
  }

  /** What follows FROM to give the key of each row of the target that a staged row finds. */
  public String foundKeys() {
    return String.format(
        "(SELECT %s FROM %s JOIN %s %s ON %s WHERE %s) isochron_found",
        names.list(TARGET + ".", key), staged, rows, TARGET, match(TARGET), filter);
  }

  private String bareTarget() {
    return names.quote(target.table());
  }

  private String match(String table) {
    return equalities(table + ".", key, " AND ");
  }

  private String assignments(String prefix) {
    return equalities(prefix, changed, ", ");
  }

  private String equalities(String prefix, List<String> columns, String separator) {
    return columns.stream()
        .map(names::quote)
        .map(column -> prefix + column + " = " + STAGED + "." + column)
        .collect(Collectors.joining(separator));
  }
}
