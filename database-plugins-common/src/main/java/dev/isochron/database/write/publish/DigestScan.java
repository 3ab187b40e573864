package dev.isochron.database.write.publish;

import dev.isochron.database.cursor.RowCursor;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.mapping.RowHasher;
import dev.isochron.database.table.Column;
import dev.isochron.database.write.plan.RowErrors;
import dev.isochron.database.write.plan.WritePlan;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads some of a load's columns from its staging table or its target, as one digest for each row.
 */
final class DigestScan {
  private static final Pattern TRAILING_SPACES = Pattern.compile("(?<! ) ++\\z");

  private final Database database;
  private final WritePlan plan;
  private final List<Column> columns;

  DigestScan(Database database, WritePlan plan, List<Column> columns) {
    this.database = database;
    this.plan = plan;
    this.columns = columns;
  }

  /** The text is all that follows FROM. */
  DigestSet all(String from) throws SQLException {
    LongStream.Builder digests = LongStream.builder();
    first(
        from,
        digest -> {
          digests.add(digest);
          return false;
        });
    return new DigestSet(digests.build().toArray());
  }

  /** Stops at the first row whose digest passes the test. */
  Optional<RowErrors> first(String from, LongPredicate isWanted) throws SQLException {
    RowHasher hasher = new RowHasher();
    try (RowCursor rows = RowCursor.select(database, columns, from, statement -> {})) {
      for (Object[] row = rows.next(); row != null; row = rows.next()) {
        if (isWanted.test(rows.digest(unpadded(row), hasher))) {
          Object[] found = row;
          return Optional.of(new RowErrors(plan, columns, column -> rows.text(found, column)));
        }
      }
    }
    return Optional.empty();
  }

  /** A staging table's column may lack the length or the scale to which its target pads a value. */
  private Object[] unpadded(Object[] row) {
    Object[] bare = row.clone();
    for (int i = 0; i < bare.length; i++) {
      if (bare[i] instanceof String && columns.get(i).isPadded()) {
        bare[i] = TRAILING_SPACES.matcher((String) bare[i]).replaceFirst("");
      } else if (bare[i] instanceof BigDecimal && columns.get(i).length() > 0) {
        bare[i] = ((BigDecimal) bare[i]).stripTrailingZeros();
      }
    }
    return bare;
  }
}
