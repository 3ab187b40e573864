package dev.isochron.schema.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.schema.FileUnderTest;
import dev.isochron.schema.file.FileLocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths on the local disk and on a real HDFS, of one name node and one data node in this JVM. */
@Tag("hdfs")
class HadoopFilesTest {
  @TempDir private static java.nio.file.Path temporary;
  private static MiniDFSCluster hdfs;

  private final HadoopFiles files = new HadoopFiles(new Configuration());

  @BeforeAll
  static void start() throws IOException {
    Configuration configuration = new Configuration();
    configuration.set("hadoop.tmp.dir", temporary.resolve("tmp").toString());
    hdfs = new MiniDFSCluster.Builder(configuration, temporary.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  static Stream<String> folders() throws IOException {
    List<String> folders = List.of(temporary + "/a b", hdfs.getURI() + "/a b");
    for (String folder : folders) {
      for (String name :
          List.of(
              "2/b.csv",
              "1/a [1].csv",
              "1/c.csv.gz",
              "1/_SUCCESS",
              "1/.lock",
              "0/_SUCCESS",
              "_temporary/d.csv")) {
        Path file = new Path(folder + "/" + name);
        byte[] content = ("name\n" + name).getBytes(StandardCharsets.UTF_8);
        try (OutputStream out = FileSystem.get(file.toUri(), new Configuration()).create(file)) {
          out.write(name.endsWith(".gz") ? FileUnderTest.gzip(content) : content);
        }
      }
    }
    return folders.stream();
  }

  private List<String> contentsAt(String path) throws IOException {
    List<String> contents = new ArrayList<>();
    for (FileStatus file : files.list(path)) {
      try (InputStream content = files.at(file.getPath()).open(stream -> stream)) {
        contents.add(
            new String(content.readAllBytes(), StandardCharsets.UTF_8)
                .substring("name\n".length()));
      }
    }
    return contents;
  }

  @ParameterizedTest
  @MethodSource("folders")
  void aPathIsAFileAFolderOrAGlob(String folder) throws IOException {
    assertThat(contentsAt(folder + "/1/a [1].csv")).containsExactly("1/a [1].csv");
    assertThat(contentsAt(folder + "/1")).containsExactly("1/a [1].csv", "1/c.csv.gz");
    assertThat(contentsAt(folder + "/*/*.csv")).containsExactly("1/a [1].csv", "2/b.csv");
    assertThat(contentsAt(folder + "/*")).containsExactly("1/a [1].csv", "1/c.csv.gz", "2/b.csv");
  }

  @ParameterizedTest
  @MethodSource("folders")
  void nothingIsLeftOutInSilence(String folder) {
    assertThatThrownBy(() -> files.list(folder)).hasMessageContaining("holds the folder");
    for (String nothing : List.of("/0", "/absent.csv", "/*.csv")) {
      assertThatThrownBy(() -> files.list(folder + nothing))
          .hasMessageStartingWith("There is no file at");
    }
    assertThatThrownBy(() -> files.requireLength(new Path(folder + "/2/b.csv"), 5))
        .hasMessageContaining("its size changed");
  }

  /**
   * The configuration is a cleared one, as Spark gives it, and core-site.xml is on the class path.
   */
  @ParameterizedTest
  @ValueSource(strings = {"hdfs:///a b/2/*.csv", "/a b/2/b.csv"})
  void aPathWithNoHostIsOnTheClustersFileSystem(String path, @TempDir java.nio.file.Path site)
      throws IOException {
    folders();
    Files.writeString(
        site.resolve("core-site.xml"),
        "<configuration><property><name>fs.defaultFS</name><value>"
            + hdfs.getURI()
            + "</value></property></configuration>");
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader cluster =
        new URLClassLoader(new URL[] {site.toUri().toURL()}, getClass().getClassLoader())) {
      Thread.currentThread().setContextClassLoader(cluster);
      assertThat(new HadoopFiles(new Configuration(false)).list(path))
          .map(file -> file.getPath().toString())
          .containsExactly(hdfs.getURI() + "/a b/2/b.csv");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  @Test
  void aLocalNameMayHaveAColon() throws IOException {
    java.nio.file.Path folder = Files.createDirectory(temporary.resolve("timed"));
    Files.writeString(folder.resolve("10:30.csv"), "name\nlate");

    for (String path : List.of("", "/10:30.csv", "/*.csv")) {
      assertThat(contentsAt(folder + path)).containsExactly("late");
    }
  }

  @Test
  void aPasswordInAPathIsNeverShown() {
    String url = "s3a://key:hunter/2@bucket/a.csv";

    assertThat(FileLocation.of(url).unreadable(new IOException("No access to " + url)))
        .hasMessageContaining("s3a://***@bucket/a.csv")
        .hasMessageNotContaining("hunter");
  }
}
