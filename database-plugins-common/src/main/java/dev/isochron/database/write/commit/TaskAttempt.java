package dev.isochron.database.write.commit;

/** One try at one task. Tries count from zero, and a later one has a greater number. */
public final class TaskAttempt {
  final int task;
  final int number;

  public TaskAttempt(int task, int number) {
    this.task = task;
    this.number = number;
  }

  public boolean isFirst() {
    return number == 0;
  }

  public int task() {
    return task;
  }

  public int number() {
    return number;
  }
}
