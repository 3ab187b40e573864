package dev.isochron.schema.value;

import java.util.Optional;
import javax.annotation.Nullable;

/** A placeholder for a value that its field cannot hold, until the whole row has been converted. */
public final class UnfitValue {
  private final String field;
  @Nullable private final String text;
  private final String problem;
  @Nullable private final String lossRemedy;

  UnfitValue(String field, @Nullable String text, String problem, @Nullable String lossRemedy) {
    this.field = field;
    this.text = text;
    this.problem = problem;
    this.lossRemedy = lossRemedy;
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
    return lossRemedy != null;
  }

  /** For a loss of precision, the sentence that says how to allow it. */
  public Optional<String> lossRemedy() {
    return Optional.ofNullable(lossRemedy);
  }

  /** What the row shows for it in the error output. */
  @Override
  public String toString() {
    return text == null ? "NULL" : text;
  }
}
