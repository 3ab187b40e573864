package dev.isochron.dataset.stage;

import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.write.TaskWriter;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Runs a load of files as Hadoop output. */
public final class FileSetOutputFormat extends OutputFormat<NullWritable, StructuredRecord> {
  @Override
  public RecordWriter<NullWritable, StructuredRecord> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    FileSetJob<FileLoadSpec> job = FileSetJob.of(context);
    TaskWriter writer =
        job.get(
            () ->
                new TaskWriter(
                    job.folder(context),
                    job.plan(),
                    FileSetCommitter.taskOf(context),
                    FileSetCommitter.attemptOf(context)));
    return new RecordWriter<NullWritable, StructuredRecord>() {
      private boolean canFinish = true;

      @Override
      public void write(NullWritable key, StructuredRecord record) throws IOException {
        boolean wasWhole = canFinish;
        canFinish = false;
        job.run(() -> writer.write(record));
        canFinish = wasWhole;
      }

      /** A failed task is closed too, and some are closed twice. */
      @Override
      public void close(TaskAttemptContext attempt) throws IOException {
        try (TaskWriter closing = writer) {
          if (canFinish) {
            canFinish = false;
            job.run(closing::finish);
          }
        }
      }
    };
  }

  @Override
  public void checkOutputSpecs(JobContext context) {
    // The stage checked the dataset when it prepared the run.
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    return new FileSetCommitter(FileSetJob.of(context));
  }
}
