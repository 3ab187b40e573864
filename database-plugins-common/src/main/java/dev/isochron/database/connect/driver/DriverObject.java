package dev.isochron.database.connect.driver;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * An object of a driver, whose classes belong to another plugin. Each call looks its method up, so
 * this is for calls that serve many rows.
 */
public final class DriverObject {
  @Nullable private final Object target;

  private DriverObject(@Nullable Object target) {
    this.target = target;
  }

  public static DriverObject of(Object target) {
    return new DriverObject(target);
  }

  /** The driver's own connection. Calls on it are not watched. */
  public static DriverObject behind(Connection connection) throws SQLException {
    // Once for the pool's wrapper, and once for the watchdog's.
    return new DriverObject(connection.unwrap(Connection.class).unwrap(Connection.class));
  }

  public static DriverObject behind(Statement statement) throws SQLException {
    return new DriverObject(statement.unwrap(Statement.class).unwrap(Statement.class));
  }

  public static DriverObject behind(ResultSetMetaData result) throws SQLException {
    return new DriverObject(result.unwrap(ResultSetMetaData.class));
  }

  /** Calls the public method that takes these arguments, which may be {@code DriverObject}s. */
  public DriverObject call(String name, Object... arguments) throws SQLException {
    Object[] plain = plain(arguments);
    Method method = find(as(Object.class).getClass().getMethods(), name, plain);
    return reflectively(() -> method.invoke(target, plain));
  }

  /** A method with no parameters that was looked up once. */
  @FunctionalInterface
  public interface Repeated {
    @Nullable
    Object call() throws SQLException;
  }

  /** For a public method that is called for every row. */
  public Repeated repeated(String name) throws SQLException {
    Method method = find(as(Object.class).getClass().getMethods(), name, new Object[0]);
    return () -> reflectively(() -> method.invoke(target)).target;
  }

  /** A new object of another of the driver's classes. */
  public DriverObject create(String className, Object... arguments) throws SQLException {
    Object[] plain = plain(arguments);
    return reflectively(
        () -> find(load(className).getConstructors(), className, plain).newInstance(plain));
  }

  /** An object of one of the driver's interfaces. */
  public DriverObject implement(String interfaceName, InvocationHandler methods)
      throws SQLException {
    return reflectively(
        () -> {
          Class<?> type = load(interfaceName);
          return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, methods);
        });
  }

  public <T> T as(Class<T> type) throws SQLException {
    if (target == null || !type.isInstance(target)) {
      throw lacking("the expected " + type.getSimpleName());
    }
    return type.cast(target);
  }

  private Class<?> load(String name) throws ClassNotFoundException, SQLException {
    return Class.forName(name, true, as(Object.class).getClass().getClassLoader());
  }

  private static Object[] plain(Object[] arguments) {
    return Stream.of(arguments)
        .map(each -> each instanceof DriverObject ? ((DriverObject) each).target : each)
        .toArray();
  }

  private static <E extends Executable> E find(E[] candidates, String name, Object[] arguments)
      throws SQLException {
    for (E candidate : candidates) {
      if (candidate.getName().equals(name) && takes(candidate, arguments)) {
        // A public method's class may not be public.
        candidate.setAccessible(true);
        return candidate;
      }
    }
    throw lacking(name);
  }

  private static boolean takes(Executable candidate, Object[] arguments) {
    Class<?>[] boxed =
        MethodType.methodType(void.class, candidate.getParameterTypes()).wrap().parameterArray();
    return boxed.length == arguments.length
        && IntStream.range(0, boxed.length).allMatch(i -> boxed[i].isInstance(arguments[i]));
  }

  private static DriverObject reflectively(Reflection reflection) throws SQLException {
    try {
      return new DriverObject(reflection.result());
    } catch (InvocationTargetException e) {
      Throwable cause = e.getTargetException();
      if (cause instanceof Error) {
        throw (Error) cause;
      }
      throw cause instanceof SQLException ? (SQLException) cause : new SQLException(cause);
    } catch (ReflectiveOperationException e) {
      throw lacking(String.valueOf(e.getMessage()));
    }
  }

  private static SQLException lacking(String what) {
    return new SQLFeatureNotSupportedException("This version of the driver lacks " + what);
  }

  private interface Reflection {
    @Nullable
    Object result() throws ReflectiveOperationException, SQLException;
  }
}
