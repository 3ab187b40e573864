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

  private final String jobId;

  LoadCommitter(String jobId) {
    this.jobId = jobId;
  }

  static void handOver(Job<?> job, TaskAttemptContext attempt, TaskLoad load) {
    WAITING.put(key(job.id(), attempt), load);
  }

  private static String key(String jobId, TaskAttemptContext attempt) {
    return jobId + "/" + attempt.getTaskAttemptID();
  }

  @Override
  public void setupJob(JobContext job) {}

  @Override
  public void setupTask(TaskAttemptContext attempt) {}

  /** The map tasks of a job with reducers have no writer. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext attempt) {
    return WAITING.containsKey(key(jobId, attempt));
  }

  @Override
  public void commitTask(TaskAttemptContext attempt) throws IOException {
    TaskLoad load = WAITING.remove(key(jobId, attempt));
    try {
      if (load != null) {
        load.commit();
      }
    } catch (FaultException e) {
      throw TaskFailures.portable(e);
    }
  }

  @Override
  public void abortTask(TaskAttemptContext attempt) {
    rollBack(key(jobId, attempt));
  }

  @Override
  public void commitJob(JobContext job) {
    rollBackLeftovers();
  }

  @Override
  public void abortJob(JobContext job, JobStatus.State state) {
    rollBackLeftovers();
  }

  /** MapReduce does not abort its failed tasks, whose transactions would go on holding locks. */
  private void rollBackLeftovers() {
    WAITING.keySet().stream().filter(key -> key.startsWith(jobId)).forEach(LoadCommitter::rollBack);
  }

  private static void rollBack(String key) {
    TaskLoad load = WAITING.remove(key);
    if (load != null) {
      load.close();
    }
  }
}
