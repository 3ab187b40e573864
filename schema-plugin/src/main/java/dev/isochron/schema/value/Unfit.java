package dev.isochron.schema.value;

import javax.annotation.Nullable;

/** Stands in a record for a value that its field cannot hold, until the whole row is judged. */
public final class Unfit {
  private final String field;
  @Nullable private final String text;
  private final String problem;
  private final boolean isPrecisionLoss;

  Unfit(String field, @Nullable String text, String problem, boolean isPrecisionLoss) {
    this.field = field;
    this.text = text;
    this.problem = problem;
    this.isPrecisionLoss = isPrecisionLoss;
  }

  /** With dots between nested names. */
  public String field() {
    return field;
  }

  /** A sentence with no capital and no full stop. */
  public String problem() {
    return problem;
  }

  public boolean isPrecisionLoss() {
    return isPrecisionLoss;
  }

  /** What the row shows for it in the error output. */
  @Override
  public String toString() {
    return text == null ? "NULL" : text;
  }
}
