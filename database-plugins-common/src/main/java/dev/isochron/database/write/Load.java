package dev.isochron.database.write;

import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.write.commit.CommitProtocol;
import dev.isochron.database.write.commit.RepeatedKeys;
import dev.isochron.database.write.plan.Sequences;
import dev.isochron.database.write.plan.WritePlan;
import javax.annotation.Nullable;

/** A whole run's load: what comes before its tasks, and what makes or undoes their work. */
public final class Load implements AutoCloseable {
  private final DatabasePool pool;
  private final WritePlan plan;
  private final CommitProtocol protocol;
  @Nullable private RepeatedKeys repeatedKeys;

  public Load(DatabasePool pool, WritePlan plan) {
    this.pool = pool;
    this.plan = plan;
    protocol = CommitProtocol.of(pool, plan);
  }

  /** Before the first task. */
  public synchronized void begin() {
    repeatedKeys = RepeatedKeys.watch(pool, plan).orElse(null);
    protocol.begin();
  }

  /** After the last task has committed. */
  public synchronized void commit() {
    protocol.commit();
    Sequences.advance(pool, plan);
    protocol.checkCommitted();
    if (repeatedKeys != null) {
      repeatedKeys.requireNoMore();
    }
  }

  /** For a commit that failed. */
  public boolean mayHaveChangedTable() {
    return protocol.mayHaveChangedTable();
  }

  /** Cleans up, whatever the outcome. Any thread may call it, at any time. */
  @Override
  public void close() {
    protocol.close();
  }
}
