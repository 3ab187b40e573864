package dev.isochron.database.stage;

import dev.isochron.database.fault.FaultException;
import dev.isochron.database.write.TaskLoad;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Commits each task attempt that the engine accepts, and rolls back the others. CDAP makes a new
 * output format for every call, so writers leave their loads in a registry for it.
 */
final class LoadCommitter extends OutputCommitter {
  private static final ConcurrentMap<String, TaskLoad> WAITING = new ConcurrentHashMap<>();

  private final Job<?> job;

  LoadCommitter(Job<?> job) {
    this.job = job;
  }

  static void handOver(Job<?> job, TaskAttemptContext attempt, TaskLoad load) {
    WAITING.put(key(job, attempt), load);
  }

  private static String key(Job<?> job, TaskAttemptContext attempt) {
    return job.id() + "/" + attempt.getTaskAttemptID();
  }

  @Override
  public void setupJob(JobContext context) {}

  @Override
  public void setupTask(TaskAttemptContext attempt) {}

  /** The map tasks of a job with reducers have no writer. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext attempt) {
    return WAITING.containsKey(key(job, attempt));
  }

  @Override
  public void commitTask(TaskAttemptContext attempt) throws IOException {
    TaskLoad load = WAITING.remove(key(job, attempt));
    try {
      if (load != null) {
        load.commit();
      }
    } catch (FaultException e) {
      throw job.report(e);
    }
  }

  @Override
  public void abortTask(TaskAttemptContext attempt) {
    rollBack(key(job, attempt));
  }

  @Override
  public void commitJob(JobContext context) {
    rollBackLeftovers();
  }

  @Override
  public void abortJob(JobContext context, JobStatus.State state) {
    rollBackLeftovers();
  }

  /** MapReduce does not abort its failed tasks, whose transactions would go on holding locks. */
  private void rollBackLeftovers() {
    WAITING.keySet().stream()
        .filter(key -> key.startsWith(job.id()))
        .forEach(LoadCommitter::rollBack);
  }

  private static void rollBack(String key) {
    TaskLoad load = WAITING.remove(key);
    if (load != null) {
      load.close();
    }
  }
}
