package dev.isochron.sandbox;

import io.cdap.cdap.data2.dataset2.lib.table.leveldb.LevelDBTableService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.DBIterator;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.WriteOptions;
import org.iq80.leveldb.impl.Iq80DBFactory;

/**
 * Takes the {@link ResolvedProperties} that earlier releases kept out of CDAP's own tables, while
 * CDAP is down. Each table is copied, since LevelDB's files keep a value that was overwritten.
 */
final class OldRecords {
  private static final String COMPLETE_COPY = ".scrubbed";

  private OldRecords() {}

  /** Safe to repeat, wherever it was stopped. */
  static void scrub(Path folder) throws IOException {
    Path data = Files.createDirectories(folder.resolve("data"));
    // Previews are scratch data, with a store of runs each.
    FileUtils.deleteDirectory(data.resolve("preview").toFile());
    for (Path copy : storesIn(data)) {
      if (copy.toString().endsWith(COMPLETE_COPY)) {
        putInPlace(copy);
      }
    }
    for (Path store : storesIn(data)) {
      boolean isTable = store.startsWith(data.resolve("ldb"));
      if (!isTable || store.getFileName().toString().startsWith("cdap_system.entity.")) {
        Path draft = folder.resolve("tmp/scrubbing");
        copy(store, draft, isTable);
        putInPlace(Files.move(draft, Path.of(store + COMPLETE_COPY)));
      }
    }
  }

  private static List<Path> storesIn(Path data) throws IOException {
    try (Stream<Path> tables = Files.walk(Files.createDirectories(data.resolve("ldb")));
        Stream<Path> topics = Files.walk(Files.createDirectories(data.resolve("messaging")))) {
      return Stream.concat(tables, topics)
          .filter(file -> Files.isRegularFile(file.resolve("CURRENT")))
          .toList();
    }
  }

  private static void copy(Path store, Path draft, boolean isTable) throws IOException {
    Options options = new Options();
    if (isTable) {
      options.comparator(new LevelDBTableService.KeyValueDBComparator());
    }
    try (DB from = Iq80DBFactory.factory.open(store.toFile(), options);
        DB to = Iq80DBFactory.factory.open(draft.toFile(), options);
        DBIterator entries = from.iterator()) {
      entries.seekToFirst();
      while (entries.hasNext()) {
        Map.Entry<byte[], byte[]> entry = entries.next();
        to.put(
            entry.getKey(),
            ResolvedProperties.blank(entry.getValue()),
            new WriteOptions().sync(!entries.hasNext()));
      }
    }
  }

  private static void putInPlace(Path copy) throws IOException {
    String name = copy.toString();
    Path store = Path.of(name.substring(0, name.length() - COMPLETE_COPY.length()));
    FileUtils.deleteDirectory(store.toFile());
    Files.move(copy, store);
  }
}
