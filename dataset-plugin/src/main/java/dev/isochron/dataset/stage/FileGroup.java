package dev.isochron.dataset.stage;

import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.support.run.Serialization;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** The files that one task reads. */
public final class FileGroup extends InputSplit implements Writable {
  private ManifestEntry[] files = {};

  /** For Hadoop, which then calls {@link #readFields}. */
  public FileGroup() {}

  FileGroup(List<ManifestEntry> files) {
    this.files = files.toArray(new ManifestEntry[0]);
  }

  List<ManifestEntry> files() {
    return Arrays.asList(files);
  }

  @Override
  public long getLength() {
    return Stream.of(files).mapToLong(ManifestEntry::bytes).sum();
  }

  @Override
  public String[] getLocations() {
    return new String[0];
  }

  @Override
  public void write(DataOutput out) throws IOException {
    new BytesWritable(Serialization.toBytes(files)).write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    BytesWritable bytes = new BytesWritable();
    bytes.readFields(in);
    files = Serialization.fromBytes(bytes.copyBytes(), ManifestEntry[].class);
  }
}
