package dev.isochron.database.connect.watchdog;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;

/**
 * Reports the calls on a connection, and on what it hands out, to the watchdog. Nothing here is
 * called for each row or parameter: prepared statements have a class without reflection.
 */
public final class Watched implements InvocationHandler {
  /** Other threads call these while a call waits, and must not be taken for its end. */
  private static final List<String> NEVER_WAITING =
      Arrays.asList("cancel", "abort", "isClosed", "unwrap", "hashCode", "toString");

  private final Object target;
  private final CallTracker calls;
  @Nullable private final Connection owner;

  private Watched(Object target, CallTracker calls, @Nullable Connection owner) {
    this.target = target;
    this.calls = calls;
    this.owner = owner;
  }

  public static Connection connection(Connection target, CallTracker calls) {
    return new Watched(target, calls, null).as(Connection.class);
  }

  private <T> T as(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(Watched.class.getClassLoader(), new Class<?>[] {type}, this));
  }

  @Override
  @Nullable
  @SuppressWarnings("ReferenceEquality")
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("equals")) {
      return proxy == arguments[0];
    }
    boolean mayWait = !NEVER_WAITING.contains(method.getName());
    if (mayWait) {
      calls.enter();
    }
    try {
      Object result = method.invoke(target, arguments);
      return result == null
          ? null
          : watched(result, method.getReturnType(), owner == null ? (Connection) proxy : owner);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } finally {
      if (mayWait) {
        calls.leave();
      }
    }
  }

  private Object watched(Object result, Class<?> type, Connection connection) {
    if (type == PreparedStatement.class) {
      return new WatchedPreparedStatement((PreparedStatement) result, connection, calls);
    }
    if (type == Statement.class) {
      return new WatchedStatement((Statement) result, connection, calls);
    }
    if (type == CallableStatement.class || type == DatabaseMetaData.class) {
      return new Watched(result, calls, connection).as(type);
    }
    return type == Connection.class ? connection : result;
  }
}
