package dev.isochron.schema.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.schema.DefinitionKind;
import dev.isochron.schema.LocalDefinitions;
import dev.isochron.schema.TypedFileReader;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.source.SourceRecord;
import dev.isochron.support.source.ValueMetrics;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The source's reader, in a JVM of 256 MB. */
final class SmallHeapReaderTest {
  @Test
  void rowsWithinTheLimitsAreReadAndOnePastThemIsRefused(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("wide.csv"),
            "a,b\n1,\""
                + "\1".repeat(15 << 20)
                + "\"\n2,"
                + "東".repeat((16 << 20) - 3)
                + "\n1,a"
                + ",x".repeat(7_000_000));
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                getClass().getName(),
                file.toString())
            .redirectErrorStream(true);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));

    assertThat(new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .containsSubsequence(
            "length 15728640",
            "length 16777213",
            "line 4: the row has more than the limit of 100000 cells");
  }

  /** Prints the length of each row's second cell. */
  public static void main(String[] args) throws IOException, InterruptedException {
    TypedFileReader reading =
        new TypedFileReader(
            DefinitionKind.DELIMITED,
            LocalDefinitions.load(
                "kind: delimited, schema: [{name: a, type: string}, {name: b, type: string}]"),
            new FileOptions(new StageProperties(Map.of(), name -> false)));
    Configuration configuration = new Configuration();
    new JobFormat(
            TypedFileInputFormat.class,
            new TypedFileJob("in", Path.of(args[0]).toUri().toString(), reading))
        .getInputFormatConfiguration()
        .forEach(configuration::set);
    TaskAttemptContext task = new TaskAttemptContextImpl(configuration, new TaskAttemptID());
    TypedFileInputFormat format = new TypedFileInputFormat();
    try (RecordReader<ValueMetrics, SourceRecord> reader =
        format.createRecordReader(format.getSplits(task).get(0), task)) {
      while (reader.nextKeyValue()) {
        System.out.println("length " + reader.getCurrentValue().record().<String>get("b").length());
      }
    }
  }
}
