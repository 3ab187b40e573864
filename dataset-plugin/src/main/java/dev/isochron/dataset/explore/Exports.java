package dev.isochron.dataset.explore;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import javax.annotation.Nullable;

/** The files that the explore application leaves for the CLI, one for each dataset. */
public final class Exports {
  public static final String WORKFLOW = "Export";
  public static final String APPLICATION_CLASS = "dev.isochron.dataset.explore.ExploreApplication";

  /** The runtime argument with the folder to write in. */
  public static final String FOLDER = "folder";

  /** The runtime argument with the datasets' names, between commas. */
  public static final String DATASETS = "datasets";

  private Exports() {}

  /** The export of the dataset at this index in {@link #DATASETS}. */
  public static Path fileOf(Path folder, int index) {
    return folder.resolve("dataset-" + index);
  }

  /** Holds the reason, if the workflow failed. */
  public static Path failureIn(Path folder) {
    return folder.resolve("failure");
  }

  /** A file set's export is its folder, and then the partitions of other programs. */
  static void writeFileSet(DataOutputStream out, String folder, Map<String, String> foreign)
      throws IOException {
    out.writeUTF(folder);
    for (Map.Entry<String, String> partition : foreign.entrySet()) {
      out.writeUTF(partition.getKey());
      out.writeUTF(partition.getValue());
    }
  }

  /** Returns the file set's folder, and adds other programs' partitions to {@code foreign}. */
  public static Path readFileSet(DataInputStream in, Map<String, String> foreign)
      throws IOException {
    Path folder = Paths.get(in.readUTF());
    while (in.available() > 0) {
      foreign.put(in.readUTF(), in.readUTF());
    }
    return folder;
  }

  /** A table's export is its rows. */
  static void writeRow(DataOutputStream out, byte[] key, Map<byte[], byte[]> cells)
      throws IOException {
    writeBytes(out, key);
    out.writeInt(cells.size());
    for (Map.Entry<byte[], byte[]> cell : cells.entrySet()) {
      writeBytes(out, cell.getKey());
      writeBytes(out, cell.getValue());
    }
  }

  /** Returns the row's key, or null after the last row. Adds its cells to {@code cells}. */
  @Nullable
  public static byte[] readRow(DataInputStream in, Map<String, byte[]> cells) throws IOException {
    if (in.available() == 0) {
      return null;
    }
    byte[] key = readBytes(in);
    for (int count = in.readInt(); count > 0; count--) {
      cells.put(new String(readBytes(in), StandardCharsets.UTF_8), readBytes(in));
    }
    return key;
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
