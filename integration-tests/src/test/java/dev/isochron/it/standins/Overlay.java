package dev.isochron.it.standins;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Lays an object's public methods over those of a JDBC object. */
public final class Overlay {
  private Overlay() {}

  /** The result implements the type, and unwraps to itself. */
  public static <T> T of(Class<T> type, Object base, Object overrides) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          Optional<Method> own =
              Stream.of(overrides.getClass().getDeclaredMethods())
                  .filter(
                      candidate ->
                          candidate.getName().equals(method.getName())
                              && Arrays.equals(
                                  candidate.getParameterTypes(), method.getParameterTypes()))
                  .findFirst();
          try {
            if (own.isPresent()) {
              own.get().setAccessible(true);
              return own.get().invoke(overrides, arguments);
            }
            return method.getName().equals("unwrap") ? proxy : method.invoke(base, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(
            overrides.getClass().getClassLoader(), new Class<?>[] {type}, handler));
  }
}
