package dev.isochron.it.conformance;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs work on several threads that start at one moment. */
final class Together {
  private Together() {}

  /** Fails if any of them does. */
  static void run(int threads, IntConsumer work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Phaser start = new Phaser(threads);
    try {
      IntStream.range(0, threads)
          .mapToObj(
              i ->
                  CompletableFuture.runAsync(
                      () -> {
                        start.arriveAndAwaitAdvance();
                        work.accept(i);
                      },
                      pool))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      pool.shutdownNow();
    }
  }
}
