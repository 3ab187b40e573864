package dev.isochron.database.mapping;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.TableName;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.MessageText;
import dev.isochron.values.UnfitValueException;
import javax.annotation.Nullable;

/** Where a value stands, and the one-sentence errors about it. */
public final class ValueLocation {
  private final StringBuilder place;
  private boolean hasKey;

  /** The origin is "Table 'name'", or "The query". */
  public ValueLocation(String origin) {
    place = new StringBuilder(origin);
  }

  public static String origin(TableName table) {
    return "Table '" + table + "'";
  }

  public ValueLocation column(Column column) {
    place.append(", column '").append(column.name()).append('\'');
    return this;
  }

  public ValueLocation key(String column, @Nullable String value) {
    place
        .append(hasKey ? " and " : ", row ")
        .append(column)
        .append('=')
        .append(MessageText.value(value));
    hasKey = true;
    return this;
  }

  /** For a value that does not fit. The remedy given is for a cause that has none of its own. */
  public Fault unfit(@Nullable String value, UnfitValueException cause, String remedy) {
    return fault(
        "the value " + MessageText.value(value) + " " + cause.reason() + ".",
        cause.remedy().orElse(remedy));
  }

  public Fault fault(String problem, String remedy) {
    return Fault.of(place + ": " + problem, remedy).in(Category.DATA);
  }
}
