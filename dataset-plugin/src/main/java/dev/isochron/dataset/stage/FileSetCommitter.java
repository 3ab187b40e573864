package dev.isochron.dataset.stage;

import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.StagingFolder;
import dev.isochron.dataset.write.FileLoad;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits the task attempts that the engine accepts, and then the load. It keeps no state. */
final class FileSetCommitter extends OutputCommitter {
  private static final Logger LOG = LoggerFactory.getLogger(FileSetCommitter.class);

  private final FileSetJob<FileLoadSpec> job;

  FileSetCommitter(FileSetJob<FileLoadSpec> job) {
    this.job = job;
  }

  static String taskOf(TaskAttemptContext context) {
    TaskID task = context.getTaskAttemptID().getTaskID();
    return Character.toString(TaskID.getRepresentingCharacter(task.getTaskType())) + task.getId();
  }

  static String attemptOf(TaskAttemptContext context) {
    return context.getTaskAttemptID().toString();
  }

  private FileLoad load(JobContext context) throws IOException {
    return new FileLoad(job.folder(context), job.plan());
  }

  private StagingFolder staging(JobContext context) throws IOException {
    return new StagingFolder(job.folder(context), job.plan().id());
  }

  @Override
  public void setupJob(JobContext context) throws IOException {
    job.run(() -> load(context).begin());
  }

  @Override
  public void setupTask(TaskAttemptContext attempt) {}

  /** The map tasks of a job with reducers have no writer. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext attempt) throws IOException {
    return job.get(() -> staging(attempt).hasAttempt(attemptOf(attempt)));
  }

  @Override
  public void commitTask(TaskAttemptContext attempt) throws IOException {
    if (needsTaskCommit(attempt)) {
      job.run(() -> staging(attempt).commitAttempt(attemptOf(attempt), taskOf(attempt)));
    }
  }

  @Override
  public void abortTask(TaskAttemptContext attempt) throws IOException {
    staging(attempt).abortAttempt(attemptOf(attempt));
  }

  /** The last step that can fail the run. */
  @Override
  public void commitJob(JobContext context) throws IOException {
    job.run(() -> load(context).publish());
  }

  @Override
  public void abortJob(JobContext context, JobStatus.State state) {
    try {
      load(context).abort();
    } catch (IOException e) {
      LOG.warn("Could not delete the files of the failed run. A later run will: {}", e.toString());
    }
  }
}
