package dev.isochron.database.connect.driver;

import java.lang.reflect.Field;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what a driver knows and JDBC has no method for. Its classes belong to another plugin. */
public final class DriverInternals {
  private static final Logger LOG = LoggerFactory.getLogger(DriverInternals.class);

  private DriverInternals() {}

  /**
   * Follows a path of fields and public getters, such as {@code session.getId()}. Empty if this
   * version of the driver, or this kind of connection, is built otherwise.
   */
  public static <T> Optional<T> read(Object start, String path, Class<T> type) {
    Object value = start;
    try {
      for (String step : path.split("\\.", -1)) {
        if (value == null) {
          break;
        }
        value =
            step.endsWith("()")
                ? value.getClass().getMethod(step.replace("()", "")).invoke(value)
                : field(value.getClass(), step).get(value);
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.debug("The driver has no {}", path);
      return Optional.empty();
    }
    return Optional.ofNullable(value).filter(type::isInstance).map(type::cast);
  }

  /** Sets a field of the driver's object, if this version has it. */
  public static void write(Object target, String name, Object value) {
    try {
      field(target.getClass(), name).set(target, value);
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.debug("The driver has no {}", name);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      if (type.getSuperclass() == null) {
        throw e;
      }
      return field(type.getSuperclass(), name);
    }
  }
}
