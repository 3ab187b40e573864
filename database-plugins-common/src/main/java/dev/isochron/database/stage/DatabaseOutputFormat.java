package dev.isochron.database.stage;

import dev.isochron.database.fault.FaultException;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.database.write.WritePlan;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Runs a {@link WritePlan} as Hadoop output. Each artifact exports a subclass of its own. */
public abstract class DatabaseOutputFormat extends OutputFormat<MetricsKey, StructuredRecord> {
  @Override
  public final RecordWriter<MetricsKey, StructuredRecord> getRecordWriter(
      TaskAttemptContext context) throws IOException {
    Job<WritePlan> job = Job.of(context);
    Incidents incidents = new Incidents();
    TaskLoad load =
        new TaskLoad(() -> job.connect(context.getConfiguration()), job.plan(), incidents);
    return new RecordWriter<MetricsKey, StructuredRecord>() {
      @Override
      public void write(MetricsKey key, StructuredRecord record) throws IOException {
        try {
          load.write(record);
        } catch (FaultException e) {
          throw job.report(e);
        }
        incidents.reportTo(key.metrics());
      }

      /** A failed task is closed too, before it is aborted, so only the committer commits. */
      @Override
      public void close(TaskAttemptContext closing) throws IOException {
        try {
          if (!load.isClosed()) {
            load.flush();
          }
        } catch (FaultException e) {
          throw job.report(e);
        } finally {
          LoadCommitter.handOver(job, context, load);
        }
      }
    };
  }

  @Override
  public final void checkOutputSpecs(JobContext context) {
    // The stage checked the table when it prepared the run.
  }

  @Override
  public final OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    return new LoadCommitter(Job.of(context));
  }
}
