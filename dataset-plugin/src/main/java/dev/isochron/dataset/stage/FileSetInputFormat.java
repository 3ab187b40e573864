package dev.isochron.dataset.stage;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.read.FileRecords;
import dev.isochron.dataset.read.FileScan;
import dev.isochron.dataset.store.ManifestEntry;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Runs a {@link FileScan} as Hadoop input. */
public final class FileSetInputFormat extends InputFormat<NullWritable, StructuredRecord> {
  @Override
  public List<InputSplit> getSplits(JobContext context) throws IOException {
    FileSetJob<FileScan> job = FileSetJob.of(context);
    List<InputSplit> splits = new ArrayList<>();
    job.get(() -> job.plan().groups(job.folder(context)))
        .forEach(files -> splits.add(new FileGroup(files)));
    return splits;
  }

  @Override
  public RecordReader<NullWritable, StructuredRecord> createRecordReader(
      InputSplit split, TaskAttemptContext context) throws IOException {
    FileSetJob<FileScan> job = FileSetJob.of(context);
    return new GroupReader(job, job.folder(context));
  }

  private static final class GroupReader extends RecordReader<NullWritable, StructuredRecord> {
    private final FileSetJob<FileScan> job;
    private final Folder folder;
    private List<ManifestEntry> files = Collections.emptyList();
    private int opened;
    @Nullable private FileRecords records;
    @Nullable private StructuredRecord current;

    GroupReader(FileSetJob<FileScan> job, Folder folder) {
      this.job = job;
      this.folder = folder;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {
      files = ((FileGroup) split).files();
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      return job.get(this::advance);
    }

    private boolean advance() throws IOException {
      current = records == null ? null : records.next();
      while (current == null && opened < files.size()) {
        close();
        records = job.plan().open(folder, files.get(opened++));
        current = records.next();
      }
      return current != null;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public StructuredRecord getCurrentValue() {
      return Objects.requireNonNull(current);
    }

    @Override
    public float getProgress() {
      return opened / (files.size() + 1f);
    }

    @Override
    public void close() throws IOException {
      if (records != null) {
        records.close();
        records = null;
      }
    }
  }
}
