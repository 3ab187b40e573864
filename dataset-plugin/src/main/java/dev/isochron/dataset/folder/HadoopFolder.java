package dev.isochron.dataset.folder;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder on HDFS, or on another file system that Hadoop knows. */
public final class HadoopFolder implements Folder {
  private final FileSystem system;
  private final Path root;

  private HadoopFolder(FileSystem system, Path root) {
    this.system = system;
    this.root = root;
  }

  /** A {@link LocalFolder} if it is on this machine. */
  public static Folder at(URI location, Configuration configuration) throws IOException {
    if ("file".equals(location.getScheme())) {
      return new LocalFolder(Paths.get(location));
    }
    return new HadoopFolder(FileSystem.get(location, configuration), new Path(location));
  }

  private Path resolve(String path) {
    return new Path(root, path);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return system.create(resolve(path), true);
  }

  @Override
  public SeekableStream open(String path) throws IOException {
    long length = system.getFileStatus(resolve(path)).getLen();
    FSDataInputStream file = system.open(resolve(path));
    return new SeekableStream(file, length) {
      @Override
      public long position() throws IOException {
        return file.getPos();
      }

      @Override
      public void seek(long position) throws IOException {
        file.seek(position);
      }
    };
  }

  @Override
  public boolean exists(String path) throws IOException {
    return system.exists(resolve(path));
  }

  @Override
  public Map<String, Instant> list(String path) throws IOException {
    Map<String, Instant> entries = new TreeMap<>();
    try {
      for (FileStatus entry : system.listStatus(resolve(path))) {
        entries.put(entry.getPath().getName(), Instant.ofEpochMilli(entry.getModificationTime()));
      }
      return entries;
    } catch (FileNotFoundException e) {
      return entries;
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    if (!moveIfAbsent(from, to)) {
      throw new IOException(resolve(to) + " already exists");
    }
  }

  @Override
  public boolean moveIfAbsent(String from, String to) throws IOException {
    system.mkdirs(resolve(to).getParent());
    try {
      if (system.rename(resolve(from), resolve(to))) {
        return true;
      }
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
      return false;
    }
    if (exists(to)) {
      return false;
    }
    throw new IOException("Could not move " + resolve(from) + " to " + resolve(to));
  }

  @Override
  public void delete(String path) throws IOException {
    if (!system.delete(resolve(path), true) && exists(path)) {
      throw new IOException("Could not delete " + resolve(path));
    }
  }
}
