package dev.isochron.transfer.compare;

import dev.isochron.fault.FaultException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Reads both tables at the same time, so that neither connection sits idle. */
final class ParallelReads {
  private ParallelReads() {}

  /** Reads one table to its end. */
  @FunctionalInterface
  interface Read<T> {
    T on(Side side) throws IOException;
  }

  /** The first to fail stops the other, and cuts its connection. */
  static <T> BothSides<T> of(BothSides<OpenTable> tables, Read<T> read) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(2);
    CompletionService<T> completed = new ExecutorCompletionService<>(threads);
    BothSides<Future<T>> reads = BothSides.of(side -> completed.submit(() -> read.on(side)));
    try {
      completed.take().get();
      completed.take().get();
      return new BothSides<>(reads.from().get(), reads.to().get());
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof IOException) {
        throw (IOException) cause;
      }
      if (cause instanceof Error) {
        throw (Error) cause;
      }
      throw cause instanceof RuntimeException
          ? (RuntimeException) cause
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FaultException("The comparison was interrupted.", "Run it again.");
    } finally {
      threads.shutdownNow();
      for (Side side : Side.values()) {
        if (!reads.on(side).isDone()) {
          // A thread that waits for its server ignores an interrupt.
          tables.on(side).database.session().abort();
        }
      }
    }
  }

  /** For a read to call at each row. */
  static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The comparison has ended");
    }
  }
}
