package dev.isochron.dataset.folder;

import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder on this machine. Hadoop's local file system starts a process for every file that it
 * creates, and its rename overwrites.
 */
public final class LocalFolder implements Folder {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path root;

  public LocalFolder(Path root) {
    this.root = root;
  }

  private Path withParents(String path) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return file;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(withParents(path)), BUFFER_BYTES);
  }

  @Override
  public SeekableStream open(String path) throws IOException {
    FileInputStream file = new FileInputStream(root.resolve(path).toFile());
    FileChannel channel = file.getChannel();
    return new SeekableStream(file, channel.size()) {
      @Override
      public long position() throws IOException {
        return channel.position();
      }

      @Override
      public void seek(long position) throws IOException {
        channel.position(position);
      }
    };
  }

  /** Files.exists would take a folder that cannot be read for one that is empty. */
  @Override
  public boolean exists(String path) throws IOException {
    return changeOf(root.resolve(path)).isPresent();
  }

  private static Optional<Instant> changeOf(Path file) throws IOException {
    try {
      return Optional.of(Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toInstant());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public Map<String, Instant> list(String path) throws IOException {
    Map<String, Instant> entries = new TreeMap<>();
    for (Path entry : entriesOf(root.resolve(path))) {
      changeOf(entry).ifPresent(time -> entries.put(entry.getFileName().toString(), time));
    }
    return entries;
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.collect(Collectors.toList());
    } catch (NoSuchFileException e) {
      return Collections.emptyList();
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    Files.move(root.resolve(from), withParents(to));
  }

  @Override
  public boolean moveIfAbsent(String from, String to) throws IOException {
    try {
      link(root.resolve(from), withParents(to));
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    delete(from);
    return true;
  }

  /** Unlike a rename, a hard link fails if the name exists. Some mounts have no hard links. */
  private static void link(Path file, Path name) throws IOException {
    try {
      Files.createLink(name, file);
    } catch (FileSystemException | UnsupportedOperationException e) {
      Files.move(file, name);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    deleteTree(root.resolve(path));
  }

  private static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : entriesOf(path)) {
        deleteTree(entry);
      }
    }
    Files.deleteIfExists(path);
  }
}
