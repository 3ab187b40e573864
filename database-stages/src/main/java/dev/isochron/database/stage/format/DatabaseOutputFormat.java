package dev.isochron.database.stage.format;

import dev.isochron.database.write.plan.WritePlan;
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
    return LoadCommitter.newWriter(Job.of(context), context);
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
