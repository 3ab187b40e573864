package dev.isochron.database.connect;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A driver with no server and no timeouts. Its commits wait until they are let go or aborted. */
public final class ScriptedDriver implements Driver {
  /** What the tests set and look at. */
  static final class Script {
    final AtomicInteger logins = new AtomicInteger();
    final CountDownLatch answer = new CountDownLatch(1);
    final CountDownLatch closed = new CountDownLatch(1);
    volatile Callable<?> onLogin = () -> null;
    volatile boolean commitUsesCpu;
    volatile boolean isAborted;
  }

  private static volatile Script current;

  private final Script script = current;

  static Script newScript() {
    current = new Script();
    return current;
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    script.logins.incrementAndGet();
    try {
      script.onLogin.call();
    } catch (Exception e) {
      throw e instanceof SQLException failure ? failure : new SQLException(e);
    }
    return fake(Connection.class);
  }

  private <T> T fake(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> answer(proxy, method)));
  }

  private Object answer(Object proxy, Method method) throws Exception {
    switch (method.getName()) {
      case "commit" -> commit();
      case "abort" -> {
        script.isAborted = true;
        script.answer.countDown();
      }
      case "close" -> {
        if (proxy instanceof Connection) {
          script.closed.countDown();
        }
      }
      case "unwrap" -> {
        return proxy;
      }
      case "isValid" -> {
        return true;
      }
      default -> {}
    }
    Class<?> type = method.getReturnType();
    if (Statement.class.isAssignableFrom(type)) {
      return fake(type);
    }
    return type == boolean.class ? (Object) false : type == int.class ? (Object) 0 : null;
  }

  private void commit() throws InterruptedException, SQLException {
    while (script.commitUsesCpu && script.answer.getCount() > 0) {
      Thread.onSpinWait();
    }
    script.answer.await();
    if (script.isAborted) {
      throw new SQLException("Aborted");
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return true;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
