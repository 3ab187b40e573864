package dev.isochron.database.read.incremental;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.dialect.ReadRules;
import dev.isochron.database.read.query.Condition;
import dev.isochron.fault.MessageText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The transactions that may still commit rows below the greatest value that a run has seen. */
public abstract class OpenWriters {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  /** Whether the server can say which there are. */
  public static boolean areVisible(Database database) throws SQLException {
    ReadRules rules = database.dialect().reads();
    return rules.showsUncommittedRows(database.connection())
        || rules.openTransactions(database.connection()).isPresent();
  }

  /** The transactions that are open now. The condition covers the values that the run will read. */
  static Optional<OpenWriters> find(
      Database database, DatabasePool pool, IncrementalColumn column, Condition values)
      throws SQLException {
    ReadRules rules = database.dialect().reads();
    OpenWriters writers =
        rules.showsUncommittedRows(database.connection())
            ? new UncommittedRows(pool, column, values)
            : rules
                .openTransactions(database.connection())
                .map(open -> new Listed(database, open))
                .orElse(null);
    return writers == null || writers.haveEnded() ? Optional.empty() : Optional.of(writers);
  }

  /** Asks the server again. */
  abstract boolean haveEnded() throws SQLException;

  /** The least value that they can commit. Empty if the server does not tell. */
  abstract Optional<BigDecimal> least();

  /** Names them, for a message. */
  abstract String describe();

  /** Whether they ended within the time. */
  final boolean await(Duration limit) throws SQLException {
    long end = System.nanoTime() + limit.toNanos();
    for (long pause = FIRST_PAUSE.toNanos();
        end - System.nanoTime() > 0;
        pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
      try {
        TimeUnit.NANOSECONDS.sleep(Math.min(pause, end - System.nanoTime()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
      if (haveEnded()) {
        return true;
      }
    }
    return false;
  }

  /** For a server that lists its open transactions, and not their rows. */
  private static final class Listed extends OpenWriters {
    private final Database database;
    private final Map<String, String> open;

    Listed(Database database, Map<String, String> open) {
      this.database = database;
      this.open = new TreeMap<>(open);
    }

    @Override
    boolean haveEnded() throws SQLException {
      if (!open.isEmpty()) {
        // PostgreSQL keeps its first view of the other sessions until the transaction ends.
        database.session().rollback();
        database
            .dialect()
            .reads()
            .openTransactions(database.connection())
            .ifPresent(now -> open.keySet().retainAll(now.keySet()));
      }
      return open.isEmpty();
    }

    @Override
    Optional<BigDecimal> least() {
      return Optional.empty();
    }

    @Override
    String describe() {
      return MessageText.line(String.join(", ", open.values()));
    }
  }
}
