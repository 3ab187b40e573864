package dev.isochron.dataset.store;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.INT;
import static dev.isochron.dataset.Rows.STRING;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.dataset.TestFileSet;
import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.write.FileLoad;
import dev.isochron.dataset.write.TaskWriter;
import dev.isochron.fault.FaultException;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load is all there or not at all, whatever happens and whenever. */
class FileCommitTest {
  private static final Schema EVENT = record("event", "on", DATE, "v", STRING);
  private static final List<String> OLD = List.of("(on=0 v=old)", "(on=1 v=old)");
  private static final List<String> REPLACED =
      List.of("(on=0 v=old)", "(on=1 v=new)", "(on=2 v=new)");
  private static final List<StructuredRecord> NEW_ROWS =
      List.of(row(EVENT, 1, "new"), row(EVENT, 2, "new"));
  private static final Interference.Event NOTHING = () -> {};
  private static final Interference.Event FAILURE =
      () -> {
        throw new IOException("Injected");
      };

  @TempDir Path root;

  private TestFileSet withOldRows() throws IOException {
    TestFileSet fileSet =
        TestFileSet.in(Files.createTempDirectory(root, ""), FileSetFormat.AVRO, "day(on)");
    fileSet.write(OnExisting.FAIL, row(EVENT, 0, "old"), row(EVENT, 1, "old"));
    return fileSet;
  }

  private static void assertHolds(TestFileSet fileSet, List<String> rows) throws IOException {
    assertThat(fileSet.read()).containsExactlyInAnyOrderElementsOf(rows);
    assertThat(fileSet.visibleFiles()).containsExactlyInAnyOrderElementsOf(fileSet.listedFiles());
    assertThat(fileSet.folder().list("_isochron/loads")).isEmpty();
  }

  /** As an engine does it. Tells whether the run would show COMPLETED. */
  private static boolean publish(Folder folder, FileLoadSpec spec) {
    try {
      new FileLoad(folder, spec).publish();
      return true;
    } catch (IOException | FaultException e) {
      return false;
    }
  }

  @Test
  void onExistingDecides() throws IOException {
    TestFileSet fileSet = withOldRows();
    StructuredRecord[] rows = NEW_ROWS.toArray(StructuredRecord[]::new);

    assertThatThrownBy(() -> fileSet.write(OnExisting.FAIL, rows))
        .hasMessage(
            "Dataset 'events' already has the partition year=1970/month=1/day=2/hour=0/minute=0. Set onExisting to replace or append.");
    assertHolds(fileSet, OLD);
    fileSet.write(OnExisting.APPEND, rows);
    assertHolds(fileSet, List.of("(on=0 v=old)", "(on=1 v=old)", "(on=1 v=new)", "(on=2 v=new)"));
    fileSet.write(OnExisting.REPLACE, rows);
    assertHolds(fileSet, REPLACED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureAtAnyCallLeavesWhatTheRunReports(boolean afterItTookEffect) throws IOException {
    Set<Boolean> outcomes = new HashSet<>();
    for (int call = 0; ; call++) {
      TestFileSet fileSet = withOldRows();
      FileLoadSpec spec = fileSet.spec(OnExisting.REPLACE);
      FileLoad load = fileSet.stage(spec, NEW_ROWS);
      Interference failure = new Interference(call);

      boolean completed =
          publish(
              failure.around(
                  fileSet.folder(),
                  afterItTookEffect ? NOTHING : FAILURE,
                  afterItTookEffect ? FAILURE : NOTHING,
                  false),
              spec);
      load.abort();

      assertHolds(fileSet, completed ? REPLACED : OLD);
      if (!failure.hasHappened()) {
        break;
      }
      outcomes.add(completed);
    }
    assertThat(outcomes).containsOnly(true, false);
  }

  @Test
  void aDeathAtAnyCallLeavesAllOrNothingAndALaterRunClearsUp() throws IOException {
    Set<List<String>> outcomes = new HashSet<>();
    Interference death;
    int call = 0;
    do {
      TestFileSet fileSet = withOldRows();
      FileLoadSpec spec = fileSet.spec(OnExisting.REPLACE);
      fileSet.stage(spec, NEW_ROWS);
      death = new Interference(call++);

      publish(death.around(fileSet.folder(), FAILURE, NOTHING, true), spec);
      List<String> rows = fileSet.read();
      LoadCleanup.sweep(fileSet.folder(), Instant.now().plus(Duration.ofDays(8)));

      assertHolds(fileSet, rows);
      outcomes.add(rows);
    } while (death.hasHappened());
    assertThat(outcomes).containsOnly(OLD, REPLACED);
  }

  @Test
  void aLoadThatIsEndedAtAnyCallCompletesOnlyIfItsRowsAreThere() throws IOException {
    Set<Boolean> outcomes = new HashSet<>();
    Interference stop;
    int call = 0;
    do {
      TestFileSet fileSet = withOldRows();
      FileLoadSpec spec = fileSet.spec(OnExisting.REPLACE);
      FileLoad load = fileSet.stage(spec, NEW_ROWS);
      stop = new Interference(call++);

      boolean completed = publish(stop.around(fileSet.folder(), load::abort, NOTHING, false), spec);
      load.abort();

      assertHolds(fileSet, completed ? REPLACED : OLD);
      outcomes.add(completed);
    } while (stop.hasHappened());
    assertThat(outcomes).containsOnly(true, false);
  }

  @Test
  void ofTwoRunsThatRaceForAPartitionExactlyOneWins() throws IOException {
    Set<Boolean> outcomes = new HashSet<>();
    for (int call = 0; ; call++) {
      TestFileSet fileSet =
          TestFileSet.in(Files.createTempDirectory(root, ""), FileSetFormat.AVRO, "day(on)");
      FileLoadSpec mine = fileSet.spec(OnExisting.FAIL);
      FileLoadSpec theirs = fileSet.spec(OnExisting.FAIL);
      List<FileLoad> loads =
          List.of(
              fileSet.stage(mine, List.of(row(EVENT, 0, "mine"))),
              fileSet.stage(theirs, List.of(row(EVENT, 0, "theirs"))));
      AtomicBoolean theyWon = new AtomicBoolean();
      Interference rival = new Interference(call);

      boolean won =
          publish(
              rival.around(
                  fileSet.folder(),
                  () -> theyWon.set(publish(fileSet.folder(), theirs)),
                  NOTHING,
                  false),
              mine);
      for (FileLoad load : loads) {
        load.abort();
      }

      assertThat(won).isNotEqualTo(theyWon.get());
      assertHolds(fileSet, List.of(won ? "(on=0 v=mine)" : "(on=0 v=theirs)"));
      if (!rival.hasHappened()) {
        break;
      }
      outcomes.add(won);
    }
    assertThat(outcomes).containsOnly(true, false);
  }

  @Test
  void aSweepLeavesALoadThatMayStillRun() throws IOException {
    TestFileSet fileSet = withOldRows();
    FileLoad load = fileSet.stage(fileSet.spec(OnExisting.REPLACE), NEW_ROWS);

    LoadCleanup.sweep(fileSet.folder(), Instant.now().plus(Duration.ofDays(6)));
    load.publish();

    assertHolds(fileSet, REPLACED);
  }

  @Test
  void onlyTheLastAcceptedAttemptAtATaskCounts() throws IOException {
    TestFileSet fileSet = withOldRows();
    FileLoadSpec spec = fileSet.spec(OnExisting.REPLACE);
    FileLoad load = fileSet.stage(spec, List.of(row(EVENT, 5, "first")));
    StagingFolder staging = new StagingFolder(fileSet.folder(), spec.id());
    fileSet.attempt(spec, "t0", "second", NEW_ROWS);
    staging.commitAttempt("second", "t0");
    fileSet.attempt(spec, "t0", "never accepted", List.of(row(EVENT, 6, "third")));
    new TaskWriter(fileSet.folder(), spec, "t1", "unfinished").close();

    assertThatThrownBy(() -> staging.commitAttempt("unfinished", "t1"))
        .isInstanceOf(IOException.class);
    load.publish();

    assertHolds(fileSet, REPLACED);
  }

  @Test
  void twoSinksOfOneRunDoNotReplaceEachOther() throws IOException {
    TestFileSet fileSet = withOldRows();

    for (StructuredRecord row : List.of(row(EVENT, 1, "a"), row(EVENT, 1, "b"))) {
      fileSet
          .stage(fileSet.spec(OnExisting.REPLACE, Compression.NONE, "run", EVENT), List.of(row))
          .publish();
    }

    assertHolds(fileSet, List.of("(on=0 v=old)", "(on=1 v=a)", "(on=1 v=b)"));
  }

  @Test
  void aRunWithNoRowsStillHasThePartitionOfItsTime() throws IOException {
    TestFileSet fileSet = TestFileSet.in(root, FileSetFormat.PARQUET, "");
    fileSet.write(OnExisting.FAIL, row(EVENT, 0, "old"));

    fileSet.write(OnExisting.REPLACE);

    assertHolds(fileSet, List.of());
    assertThat(fileSet.contents().partitions().keySet())
        .extracting(Partition::path)
        .containsExactly("year=2018/month=2/day=18/hour=2/minute=20");
  }

  @Test
  void laterRunsKeepTheFormatThePartitionsAndTheTypes() throws IOException {
    TestFileSet fileSet = withOldRows();
    StructuredRecord row = row(EVENT, 9, "new");

    assertThatThrownBy(
            () ->
                new TestFileSet(fileSet.folder(), FileSetFormat.PARQUET, "day(on)")
                    .write(OnExisting.APPEND, row))
        .hasMessageContaining("holds avro files");
    assertThatThrownBy(
            () ->
                new TestFileSet(fileSet.folder(), FileSetFormat.AVRO, "month(on)")
                    .write(OnExisting.APPEND, row))
        .hasMessageContaining("is partitioned by day(on), not by month(on)");
    assertThatThrownBy(
            () ->
                fileSet.write(OnExisting.APPEND, row(record("event", "on", DATE, "v", INT), 9, 1)))
        .hasMessageContaining("field 'v' is stored as string, and would now be int");
    assertHolds(fileSet, OLD);
  }
}
