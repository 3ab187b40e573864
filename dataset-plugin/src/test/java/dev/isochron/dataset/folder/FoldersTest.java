package dev.isochron.dataset.folder;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.INT;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.dataset.TestFileSet;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.store.OnExisting;
import dev.isochron.dataset.write.FileLoad;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads on the local disk and on a real HDFS, of one name node and one data node in this JVM. */
@Tag("hdfs")
class FoldersTest {
  private static final Schema EVENT = record("event", "on", DATE, "run", INT);

  @TempDir static Path root;
  private static MiniDFSCluster hdfs;

  @BeforeAll
  static void start() throws IOException {
    Configuration configuration = new Configuration();
    configuration.set("hadoop.tmp.dir", root.resolve("tmp").toString());
    hdfs = new MiniDFSCluster.Builder(configuration, root.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  static Stream<Folder> folders() throws IOException {
    String name = "a b%20" + UUID.randomUUID();
    return Stream.of(
        HadoopFolder.at(root.resolve(name).toUri(), new Configuration()),
        HadoopFolder.at(
            hdfs.getURI().resolve("/" + name.replace("%", "%25").replace(" ", "%20")),
            hdfs.getConfiguration(0)));
  }

  @ParameterizedTest
  @MethodSource("folders")
  void runsAtOnceAllAppendAndALaterOneReplacesThem(Folder folder) throws Exception {
    TestFileSet fileSet = new TestFileSet(folder, FileSetFormat.PARQUET, "day(on)");
    CyclicBarrier staged = new CyclicBarrier(4);
    List<Callable<Void>> runs = new ArrayList<>();
    for (int run = 0; run < 4; run++) {
      StructuredRecord row = row(EVENT, 0, run);
      runs.add(
          () -> {
            FileLoad load = fileSet.stage(fileSet.spec(OnExisting.APPEND), List.of(row));
            staged.await(2, TimeUnit.MINUTES);
            load.publish();
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Void> run : threads.invokeAll(runs)) {
      run.get();
    }
    threads.shutdown();

    assertThat(fileSet.read())
        .containsExactlyInAnyOrder("(on=0 run=0)", "(on=0 run=1)", "(on=0 run=2)", "(on=0 run=3)");
    fileSet.write(OnExisting.REPLACE, row(EVENT, 0, 9));
    assertThat(fileSet.read()).containsExactly("(on=0 run=9)");
    assertThat(folder.list("year=1970/month=1/day=1/hour=0/minute=0")).hasSize(1);
    assertThat(folder.list("_isochron/loads")).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("folders")
  void aMoveNeverOverwritesAndNeverFailsInSilence(Folder folder) throws IOException {
    for (String name : List.of("a", "b")) {
      try (OutputStream out = folder.create(name)) {
        out.write(name.charAt(0));
      }
    }

    assertThat(folder.moveIfAbsent("a", "in/c")).isTrue();
    assertThat(folder.moveIfAbsent("b", "in/c")).isFalse();
    assertThatThrownBy(() -> folder.move("b", "in/c")).isInstanceOf(IOException.class);
    assertThatThrownBy(() -> folder.moveIfAbsent("a", "d")).isInstanceOf(IOException.class);
    assertThat(folder.open("in/c")).hasContent("a");
  }
}
