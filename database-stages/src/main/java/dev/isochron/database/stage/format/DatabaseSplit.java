package dev.isochron.database.stage.format;

import dev.isochron.database.read.Split;
import dev.isochron.support.run.Serialization;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** A {@link Split} as Hadoop carries it. Each artifact exports a subclass of its own. */
public abstract class DatabaseSplit extends InputSplit implements Writable {
  private byte[] serialized = new byte[0];

  /** The split's number in the pending watermark, or negative if it reports nothing there. */
  private int number;

  final int number() {
    return number;
  }

  final DatabaseSplit holding(Split split, int numberInWatermark) throws IOException {
    number = numberInWatermark;
    serialized = Serialization.toBytes(split);
    return this;
  }

  final Split split() throws IOException {
    return Serialization.fromBytes(serialized, Split.class);
  }

  @Override
  public final long getLength() {
    return 0;
  }

  @Override
  public final String[] getLocations() {
    return new String[0];
  }

  @Override
  public final void write(DataOutput out) throws IOException {
    out.writeInt(number);
    out.writeInt(serialized.length);
    out.write(serialized);
  }

  @Override
  public final void readFields(DataInput in) throws IOException {
    number = in.readInt();
    serialized = new byte[in.readInt()];
    in.readFully(serialized);
  }
}
