package dev.isochron.database.write.plan;

import dev.isochron.database.mapping.ValueLocation;
import dev.isochron.database.table.Column;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.MessageText;
import dev.isochron.values.UnfitValueException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/** The sentences about one row of a load, which name its table, its key and a column. */
public final class RowErrors {
  private static final String REMEDY =
      "Correct the value before this stage, give the column a type that holds it, or set {rejectTable}.";

  private static final String START_AGAIN =
      "run the pipeline once with the runtime argument isochron.changes=replace.";

  private final WritePlan plan;
  private final List<Column> columns;
  private final IntFunction<String> text;

  /** The text is that of the row's value in each of the columns. */
  public RowErrors(WritePlan plan, List<Column> columns, IntFunction<String> text) {
    this.plan = plan;
    this.columns = columns;
    this.text = text;
  }

  public Fault unfit(int column, UnfitValueException cause) {
    return place(OptionalInt.of(column)).unfit(text.apply(column), cause, REMEDY);
  }

  /** For a row that passed our checks and not the database's. */
  public Fault refused(OptionalInt column, String serverMessage) {
    String what =
        column.isPresent()
            ? "the value " + MessageText.value(text.apply(column.getAsInt()))
            : "the row";
    return place(column)
        .fault(
            "the database refused " + what + ": " + plan.withFinalName(serverMessage),
            "Correct the row before this stage, or change the table to accept it."
                + (plan.takesDeletions && !plan.replaces
                    ? " If two rows have swapped a unique value, " + START_AGAIN
                    : ""));
  }

  public Fault computedOtherwise(int column) {
    return place(OptionalInt.of(column))
        .fault(
            "the value "
                + MessageText.value(text.apply(column))
                + " is not what the table computes for this generated column.",
            "Make it an ordinary column, or drop the field before this stage to take the table's values.");
  }

  public Fault numberedOtherwise(int column) {
    return place(OptionalInt.of(column))
        .fault(
            "the row has another value than "
                + MessageText.value(text.apply(column))
                + " in this identity column, which the database cannot update.",
            "No table was changed. Replace the tables that refer to it in the same run.");
  }

  public Fault dropped() {
    return place(OptionalInt.empty())
        .fault(
            "the table does not have the row that it was sent: a trigger or a rule drops, changes or moves it.",
            "Leave such rows out before this stage, or load the table that they are moved to.");
  }

  public Fault repeatedKey() {
    return place(OptionalInt.empty())
        .fault(
            "the input has more than one row with this key.",
            "Remove the repeats before this stage, or set {loadMode to direct} to apply them in order.");
  }

  public Fault contestedKey() {
    return place(OptionalInt.empty())
        .fault(
            "this key is both deleted and upserted, and an atomic load's records have no order.",
            "Keep only each key's last change before this stage, or set {loadMode to direct} to apply them in order.");
  }

  /** It is no fault of the data: the source may well hold both keys. */
  public Fault confusedKey() {
    return place(OptionalInt.empty())
        .fault(
            "the table takes another key, which has changed, for this one. The two may differ in case, accents or trailing spaces.",
            "No table was changed. Give the key a collation that tells them apart. If only one of them should exist, "
                + (plan.replaces()
                    ? "see that the source has no other, and copy every row again with {writeMode=replace}."
                    : START_AGAIN))
        .in(Category.SETTINGS);
  }

  private ValueLocation place(OptionalInt column) {
    ValueLocation place = new ValueLocation(ValueLocation.origin(plan.finalName()));
    column.ifPresent(index -> place.column(columns.get(index)));
    for (int i = 0; i < columns.size(); i++) {
      if (plan.key.contains(columns.get(i).name())) {
        place.key(columns.get(i).name(), text.apply(i));
      }
    }
    return place;
  }
}
