package dev.isochron.database.connect.watchdog;

import com.zaxxer.hikari.pool.ProxyStatement;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/**
 * Wraps a connection, its statements and its metadata. It shows every call to the watchdog, and
 * marks the connection as not reusable when a call fails or may change the session's state.
 */
public final class MonitoringProxy implements InvocationHandler {
  /** Other threads call these while a call waits, and must not be taken for its end. */
  private static final List<String> NEVER_WAITING =
      Arrays.asList("cancel", "abort", "isClosed", "unwrap", "hashCode");

  /** Their first argument is SQL, if they have one. */
  private static final Pattern TAKES_SQL = Pattern.compile("prepare.*|execute.*|addBatch");

  /** The pool restores none of these. Some drivers keep a statement's limits in the session. */
  private static final Pattern CHANGES_SESSION =
      Pattern.compile(
          "cancel|abort|set(QueryTimeout|(Large)?MaxRows|Schema|Catalog|ClientInfo|Holdability|TypeMap)");

  private final Object target;
  private final MonitoredConnection monitored;

  private MonitoringProxy(Object target, MonitoredConnection monitored) {
    this.target = target;
    this.monitored = monitored;
  }

  public static <T> T wrap(Class<T> type, Object target, MonitoredConnection monitored) {
    return type.cast(
        Proxy.newProxyInstance(
            MonitoringProxy.class.getClassLoader(),
            new Class<?>[] {type},
            new MonitoringProxy(target, monitored)));
  }

  /** The monitor behind a connection of the pool. */
  public static MonitoredConnection monitorOf(Connection pooled) throws SQLException {
    return pooled.unwrap(MonitoringProxy.class).monitored;
  }

  /**
   * The same statement without the pool's wrapper and this one, for binding parameters with no
   * reflection. Execute the wrapped one, so that the watchdog sees the call.
   */
  public static PreparedStatement forBinding(PreparedStatement statement) throws SQLException {
    return statement instanceof ProxyStatement
        ? (PreparedStatement) statement.unwrap(MonitoringProxy.class).target
        : statement;
  }

  @Override
  @Nullable
  @SuppressWarnings("ReferenceEquality")
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (name.equals("unwrap") && arguments[0] == MonitoringProxy.class) {
      return this;
    } else if (name.equals("equals")) {
      return proxy == arguments[0];
    } else if (name.equals("toString")) {
      // The pool logs this, and a driver's own may show the URL.
      return "session@" + System.identityHashCode(monitored);
    } else if (name.equals("isValid")) {
      // The pool would wait for a replacement that nobody opens. Its borrower validates instead.
      return true;
    } else if (name.equals("close") && target instanceof Connection) {
      monitored.close();
      return null;
    } else if (name.equals("setNetworkTimeout")) {
      // On the pool's executor, a timeout could be set after the call that lifts it.
      arguments[0] = (Executor) Runnable::run;
    }
    noteChanges(name, arguments);
    Object result = call(method, arguments);
    Class<?> type = method.getReturnType();
    boolean isWrapped = Statement.class.isAssignableFrom(type) || type == DatabaseMetaData.class;
    return result != null && isWrapped ? wrap(type, result, monitored) : result;
  }

  private void noteChanges(String method, @Nullable Object[] arguments) {
    if (CHANGES_SESSION.matcher(method).matches()) {
      monitored.preventReuse();
    } else if (method.equals("setTransactionIsolation")) {
      monitored.beforeIsolationChange();
    } else if (arguments != null && TAKES_SQL.matcher(method).matches()) {
      monitored.beforeRunning((String) arguments[0]);
    }
  }

  @Nullable
  private Object call(Method method, Object[] arguments) throws Throwable {
    boolean mayWait = !NEVER_WAITING.contains(method.getName());
    if (mayWait) {
      monitored.calls().enter();
    }
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw monitored.afterFailure(e.getTargetException());
    } finally {
      if (mayWait) {
        monitored.calls().leave();
      }
    }
  }
}
