package dev.isochron.database.connect;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.isochron.database.connect.driver.SessionRules;
import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.connect.login.Timing;
import dev.isochron.database.connect.watchdog.MonitoredConnection;
import dev.isochron.database.connect.watchdog.MonitoringProxy;
import dev.isochron.database.connect.watchdog.Threads;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;

/**
 * Lends the connections to one database from a HikariCP pool. It has no size limit: a borrower that
 * finds none idle logs in on its own thread, so it never waits for another to return one.
 */
public final class SessionPool implements AutoCloseable {
  /**
   * The pool only has to pass on a connection that exists, and waits this long if that has broken.
   */
  private static final long HANDOVER_MILLIS = 10_000;

  private final ConnectionSpec spec;
  private final SessionRules rules;
  private final ClassLoader drivers;
  private final BlockingQueue<Connection> logins = new LinkedBlockingQueue<>();
  private final HikariDataSource hikari = new HikariDataSource();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  /** The connections that are not lent, whether in the pool or still in the queue. */
  private final Set<MonitoredConnection> idle = ConcurrentHashMap.newKeySet();

  /** One permit for each idle connection that no borrower is about to take. */
  private final Semaphore unclaimed = new Semaphore(0);

  private int borrowers;
  private volatile boolean isClosed;

  /** Starts no thread and opens no connection until the first borrower comes. */
  public SessionPool(ConnectionSpec spec, SessionRules rules, ClassLoader drivers) {
    this.spec = spec;
    this.rules = rules;
    this.drivers = drivers;
    hikari.setDataSource(queuedLogins());
    // Unnamed pools count themselves in a system property.
    hikari.setPoolName("isochron");
    hikari.setThreadFactory(this::newThread);
    hikari.setAutoCommit(spec.autoCommit() || !rules.hasTransactions());
    hikari.setConnectionTimeout(HANDOVER_MILLIS);
    hikari.setMaximumPoolSize(Integer.MAX_VALUE);
    // The pool neither opens nor retires a connection by itself, so the permits stay true.
    hikari.setInitializationFailTimeout(-1);
    hikari.setMinimumIdle(0);
    hikari.setIdleTimeout(0);
    hikari.setMaxLifetime(0);
    hikari.setExceptionOverrideClassName(NoEviction.class.getName());
  }

  /**
   * Only passes on the connections that borrowers have logged in. HikariCP would otherwise log in
   * on its one background thread, where it repeats a wrong password, makes borrowers wait for each
   * other, and tells them nothing until its timeout.
   */
  private DataSource queuedLogins() {
    InvocationHandler methods =
        (proxy, method, arguments) -> {
          if (method.getName().equals("getConnection")) {
            return nextLogin();
          }
          // HikariCP also prints it, and gets and sets its login timeout.
          return method.getReturnType() == int.class ? (Object) 0 : null;
        };
    return (DataSource)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {DataSource.class}, methods);
  }

  /**
   * Waits rather than fails, since HikariCP sleeps after a failure. Shutting down interrupts it.
   */
  private Connection nextLogin() throws SQLException {
    try {
      return logins.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("The pool is closed", e);
    }
  }

  /**
   * Tries again through transient failures, for this long. A closed pool gives a session that is
   * not reused.
   */
  public Session open(Duration retryTimeout) {
    if (!addBorrower()) {
      try (SessionPool single = new SessionPool(spec, rules, drivers)) {
        return single.open(retryTimeout);
      }
    }
    try {
      return ConnectRetries.run(retryTimeout, spec.timing(Timing.FIRST_PAUSE), this::borrow);
    } catch (RuntimeException | Error e) {
      removeBorrower();
      throw e;
    }
  }

  private Session borrow() throws ConnectAttemptException, InterruptedException {
    while (true) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      MonitoredConnection fresh = unclaimed.tryAcquire() ? null : logIn();
      try {
        Connection pooled = hikari.getConnection();
        MonitoredConnection monitored = MonitoringProxy.monitorOf(pooled);
        idle.remove(monitored);
        if (monitored.equals(fresh) || isUsable(monitored)) {
          return new Session(this, pooled, monitored, hikari.isAutoCommit());
        }
        monitored.physical().cut();
        evict(pooled, monitored);
      } catch (SQLException e) {
        if (Thread.currentThread().isInterrupted()) {
          unclaimed.release();
        } else if (fresh != null) {
          throw SessionFactory.lostInSetup(fresh, e);
        }
      }
    }
  }

  private MonitoredConnection logIn() throws ConnectAttemptException, InterruptedException {
    SessionFactory factory = new SessionFactory(spec, rules, drivers);
    MonitoredConnection monitored = factory.logIn();
    Connection prepared = factory.setUp(monitored, hikari.isAutoCommit());
    idle.add(monitored);
    logins.add(MonitoringProxy.wrap(Connection.class, prepared, monitored));
    return monitored;
  }

  private boolean isUsable(MonitoredConnection monitored) {
    if (monitored.isReusable() && !monitored.isAlive()) {
      // The others were probably lost with it, and each could take seconds to show that.
      idle.forEach(MonitoredConnection::preventReuse);
      return false;
    }
    return monitored.isReusable();
  }

  /** Readies a returning connection for its next borrower, if it will have one. */
  void reset(MonitoredConnection monitored) {
    // Behind a pooler a login is cheap, and the connection carries its own transaction settings.
    if (isClosed || monitored.isShared()) {
      monitored.preventReuse();
    }
    monitored.reset();
  }

  /** Takes back a connection that has been rolled back. */
  void release(Connection pooled, MonitoredConnection monitored) {
    try {
      if (monitored.isReusable()) {
        idle.add(monitored);
        // This closes its statements, and restores auto-commit, isolation and read-only.
        pooled.close();
        unclaimed.release();
      } else {
        evict(pooled, monitored);
      }
    } catch (SQLException e) {
      // The failure has marked it, so the borrower that comes upon it evicts it.
      monitored.preventReuse();
    } finally {
      removeBorrower();
    }
  }

  /** The pool would close it in the background, and its locks must be free when this returns. */
  private void evict(Connection pooled, MonitoredConnection monitored) {
    monitored.close();
    hikari.evictConnection(pooled);
  }

  private synchronized boolean addBorrower() {
    if (!isClosed) {
      borrowers++;
    }
    return !isClosed;
  }

  private synchronized void removeBorrower() {
    if (--borrowers == 0 && isClosed) {
      shutDown();
    }
  }

  /** Sessions that are still open keep working. The pool ends with the last of them. */
  @Override
  public synchronized void close() {
    isClosed = true;
    if (borrowers == 0) {
      shutDown();
    }
  }

  /** Waits for the pool's threads, whose class loader may be discarded next. */
  private void shutDown() {
    // An interrupt would end the pool's shutdown halfway.
    boolean wasInterrupted = Thread.interrupted();
    idle.forEach(MonitoredConnection::close);
    idle.clear();
    hikari.close();
    threads.forEach(Thread::interrupt);
    threads.forEach(Threads::hasEnded);
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Thread newThread(Runnable work) {
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = new Thread(work, "isochron-pool");
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }

  /**
   * Leaves eviction to {@link #release}. HikariCP would log the driver's exception as it evicts,
   * with any secret in it. It creates this class by name, so it is public.
   */
  public static final class NoEviction implements SQLExceptionOverride {
    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException failure) {
      return SQLExceptionOverride.Override.DO_NOT_EVICT;
    }
  }
}
