package dev.isochron.dataset.folder;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;

/** A folder on some file system. Paths are relative to it, with slashes. */
public interface Folder {
  /** Replaces the file, and creates its folders. */
  OutputStream create(String path) throws IOException;

  /** Throws {@link FileNotFoundException} if there is no such file. */
  SeekableStream open(String path) throws IOException;

  boolean exists(String path) throws IOException;

  /** Each entry's name and time of change. Empty if there is no such folder. */
  Map<String, Instant> list(String path) throws IOException;

  /** Moves to a path that must not exist yet, and creates its folders. */
  void move(String from, String to) throws IOException;

  /** Returns false if the target exists. Of concurrent moves to one path, exactly one succeeds. */
  boolean moveIfAbsent(String from, String to) throws IOException;

  /** Deletes recursively. A missing path is no error. */
  void delete(String path) throws IOException;
}
