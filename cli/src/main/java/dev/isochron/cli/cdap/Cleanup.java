package dev.isochron.cli.cdap;

import java.util.ArrayDeque;
import java.util.Deque;

/** Steps that run in reverse order, once, on a normal end and on Ctrl-C alike. */
public final class Cleanup implements AutoCloseable {
  private static volatile boolean interrupted;

  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Thread hook = new Thread(this::onInterrupt, "cleanup");

  public Cleanup() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public static boolean isInterrupted() {
    return interrupted;
  }

  public synchronized void add(Runnable step) {
    steps.push(step);
  }

  private void onInterrupt() {
    interrupted = true;
    System.err.println("\nStopping...");
    runSteps();
  }

  private synchronized void runSteps() {
    while (!steps.isEmpty()) {
      try {
        steps.pop().run();
      } catch (CliException e) {
        System.err.println("Warning: " + e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    runSteps();
    if (!interrupted) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
