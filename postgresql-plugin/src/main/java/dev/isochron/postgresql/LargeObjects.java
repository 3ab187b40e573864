package dev.isochron.postgresql;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.values.UnfitValueException;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.annotation.Nullable;

/**
 * An oid that points at a large object is only its address in this database, and would point at
 * nothing in another. The server marks those, and they are refused.
 */
final class LargeObjects {
  /** No oid is negative, and no array is spelled so. */
  private static final String MARK = "-1";

  /** The aliases keep a user's column named oid from meaning the catalog's. */
  private static final String CHECK =
      "CASE WHEN EXISTS (SELECT FROM pg_catalog.pg_largeobject_metadata isochron_objects (isochron_oid, isochron_owner, isochron_acl)"
          + " WHERE isochron_oid = %s) THEN '"
          + MARK
          + "' ELSE %s::text END";

  private LargeObjects() {}

  static ColumnMapping<Long> oid(ColumnMapping<Long> number) {
    return number
        .selectedAs(value -> String.format(CHECK, value, value))
        .readBy(
            (row, position) -> {
              String text = unmarked(row, position);
              return text == null ? null : Long.valueOf(text);
            })
        .nativeTextBy(LargeObjects::unmarked);
  }

  static ColumnMapping<String> array(ColumnMapping<String> text) {
    return text.selectedAs(value -> String.format(CHECK, "ANY (" + value + "::oid[])", value))
        .readBy(LargeObjects::unmarked)
        .nativeTextBy(LargeObjects::unmarked);
  }

  @Nullable
  private static String unmarked(ResultSet row, int position)
      throws SQLException, UnfitValueException {
    String text = row.getString(position);
    if (MARK.equals(text)) {
      throw UnfitValueException.invalid(
          "points at a large object, whose content would stay behind (select lo_get(...) in a query or a view, or cast it to bigint for the number alone)");
    }
    return text;
  }
}
