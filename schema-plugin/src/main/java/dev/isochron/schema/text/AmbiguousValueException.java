package dev.isochron.schema.text;

import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.schema.file.FileLocation;
import java.util.Set;
import javax.annotation.Nullable;

/** A value with two possible meanings. It is not invalid, so onInvalidValue does not apply. */
final class AmbiguousValueException extends RuntimeException {
  private final String property;
  private final String choices;

  /** The readings complete "the value ...", and the choices "Set the property to ...". */
  AmbiguousValueException(String readings, Set<FormatHint> shown, String property, String choices) {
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

  FaultException at(FileLocation location, @Nullable String value) {
    return location.failure(
        "the value " + MessageText.value(value) + " " + getMessage(),
        "Set " + property + " to " + choices + ".",
        property);
  }
}
