package dev.isochron.database.stage;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.Reading;
import dev.isochron.database.read.Row;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Runs a {@link ReadPlan} as Hadoop input. Each artifact exports a subclass of its own. */
public abstract class DatabaseInputFormat extends InputFormat<Incidents, Row> {
  protected abstract DatabaseSplit newSplit();

  @Override
  public final List<InputSplit> getSplits(JobContext context) throws IOException {
    Job<SourcePlan> job = Job.of(context);
    try {
      return splitsOf(job, context);
    } catch (FaultException e) {
      throw job.report(e);
    }
  }

  private List<InputSplit> splitsOf(Job<SourcePlan> job, JobContext context) throws IOException {
    Configuration configuration = context.getConfiguration();
    PendingMark pending = job.plan().pendingMark;
    if (pending != null) {
      OpenReadings.untilEndOf(job, pending.lease(configuration)::close);
    }
    try (Database database = job.connector(context).open()) {
      ReadPlan plan = job.plan().read;
      Reading reading =
          new Reading(
              pending == null
                  ? plan
                  : pending.resume(plan, database.dialect().types(), configuration),
              job.connector(context));
      OpenReadings.untilEndOf(job, reading::close);
      List<Split> parts = reading.divide(database);
      boolean reports =
          pending != null
              && pending.write(
                  reading.nextMark().orElseThrow(IllegalStateException::new),
                  parts.size(),
                  configuration);
      List<InputSplit> splits = new ArrayList<>();
      for (Split part : parts) {
        splits.add(newSplit().holding(part, reports ? splits.size() : -1));
      }
      return splits;
    }
  }

  @Override
  public final RecordReader<Incidents, Row> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException {
    return new SplitReader(Job.of(context));
  }

  private static final class SplitReader extends RecordReader<Incidents, Row> {
    private final Job<SourcePlan> job;
    private final Incidents incidents = new Incidents();
    @Nullable private RowReader rows;
    @Nullable private Row current;
    @Nullable private Configuration configuration;
    private int numberInMark;

    SplitReader(Job<SourcePlan> job) {
      this.job = job;
    }

    @Override
    public void initialize(InputSplit input, TaskAttemptContext context) throws IOException {
      Split split = ((DatabaseSplit) input).split();
      numberInMark = ((DatabaseSplit) input).number();
      configuration = context.getConfiguration();
      try {
        rows = RowReader.open(job.connector(context).open(), job.plan().read, split, incidents);
      } catch (FaultException e) {
        throw job.report(e);
      }
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      try {
        current = Objects.requireNonNull(rows).next();
      } catch (FaultException e) {
        throw job.report(e);
      }
      if (current == null) {
        incidents.logInvalid();
        reportOverlap();
      }
      return current != null;
    }

    private void reportOverlap() throws IOException {
      PendingMark pending = job.plan().pendingMark;
      if (pending != null && numberInMark >= 0) {
        pending.writeSplit(
            numberInMark,
            Objects.requireNonNull(rows).overlap(),
            Objects.requireNonNull(configuration));
        numberInMark = -1;
      }
    }

    @Override
    public Incidents getCurrentKey() {
      return incidents;
    }

    @Override
    public Row getCurrentValue() {
      return Objects.requireNonNull(current);
    }

    @Override
    public float getProgress() {
      // The number of rows is not known beforehand.
      return 0;
    }

    @Override
    public void close() {
      if (rows != null) {
        rows.close();
        rows = null;
      }
    }
  }
}
