package dev.isochron.schema.stage;

import dev.isochron.schema.file.FileRows;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.support.source.ValueMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads typed files as Hadoop input. No file is split, since its header is needed. */
public final class TypedFileInputFormat extends InputFormat<ValueMetrics, SourceRecord> {
  private static final Logger LOG = LoggerFactory.getLogger(TypedFileInputFormat.class);
  private static final long BYTES_PER_TASK = 32 << 20;

  /** Opening a file costs about as much as reading this. */
  private static final long BYTES_PER_OPENING = 256 << 10;

  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    TypedFileJob job = JobFormat.jobOf(context, TypedFileJob.class);
    List<InputSplit> splits = new ArrayList<>();
    List<FileStatus> group = new ArrayList<>();
    long bytes = 0;
    for (FileStatus file :
        job.run(() -> job.path, () -> new HadoopFiles(context.getConfiguration()).list(job.path))) {
      long cost = file.getLen() + BYTES_PER_OPENING;
      if (!group.isEmpty() && bytes + cost > BYTES_PER_TASK) {
        splits.add(splitOf(group));
        group.clear();
        bytes = 0;
      }
      group.add(file);
      bytes += cost;
    }
    splits.add(splitOf(group));
    return splits;
  }

  private static InputSplit splitOf(List<FileStatus> files) {
    return new CombineFileSplit(
        files.stream().map(FileStatus::getPath).toArray(Path[]::new),
        files.stream().mapToLong(FileStatus::getLen).toArray());
  }

  @Override
  public RecordReader<ValueMetrics, SourceRecord> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException {
    return new SplitReader(
        JobFormat.jobOf(context, TypedFileJob.class),
        new HadoopFiles(context.getConfiguration()),
        (CombineFileSplit) split);
  }

  private static final class SplitReader extends RecordReader<ValueMetrics, SourceRecord> {
    private final ValueMetrics valueMetrics = new ValueMetrics();
    private final TypedFileJob job;
    private final HadoopFiles files;
    private final CombineFileSplit split;
    private int finished;
    @Nullable private FileRows rows;
    @Nullable private SourceRecord row;

    SplitReader(TypedFileJob job, HadoopFiles files, CombineFileSplit split) {
      this.job = job;
      this.files = files;
      this.split = split;
    }

    @Override
    public void initialize(InputSplit same, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      return job.run(() -> split.getPath(finished).toString(), this::advance);
    }

    private boolean advance() throws IOException {
      for (; finished < split.getNumPaths(); finished++) {
        Path path = split.getPath(finished);
        if (rows == null) {
          rows = job.reader.open(files.at(path), valueMetrics, LOG::warn);
        }
        row = rows.next();
        if (row != null) {
          return true;
        }
        rows.close();
        rows = null;
        files.requireLength(path, split.getLength(finished));
      }
      return false;
    }

    @Override
    public ValueMetrics getCurrentKey() {
      return valueMetrics;
    }

    @Override
    public SourceRecord getCurrentValue() {
      return Objects.requireNonNull(row);
    }

    @Override
    public float getProgress() {
      return (float) finished / split.getNumPaths();
    }

    @Override
    public void close() throws IOException {
      valueMetrics.logInvalid();
      if (rows != null) {
        rows.close();
      }
    }
  }
}
