package dev.isochron.schema.text;

import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.Shown;
import dev.isochron.schema.file.FilePlace;
import java.util.Set;
import javax.annotation.Nullable;

/** A value that nothing settles. It is not invalid, so no policy turns it into a null. */
final class TwoReadingsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String property;
  private final String choices;

  /** The readings complete "the value ...", and the choices "Set the property to ...". */
  TwoReadingsException(String readings, Set<Habit> shown, String property, String choices) {
    super(
        readings
            + (shown.isEmpty()
                ? ", and nothing in its column settles it."
                : ", and its column has values of both sorts."),
        null,
        false,
        false);
    this.property = property;
    this.choices = choices;
  }

  FaultException at(FilePlace place, @Nullable String value) {
    return place.failure(
        "the value " + Shown.value(value) + " " + getMessage(),
        "Set " + property + " to " + choices + ".",
        property);
  }
}
