package dev.isochron.database.stage.watermark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PendingPositionTest {
  /** The name is stored, and must not change. */
  private static final String NAME =
      "3dd378b01488cb7a95b44793ae9d246777b5a3ee37a71f8269fef589f95a131f.json";

  private static final Configuration CLEARED = new Configuration(false);

  private final List<String> confirmed = new ArrayList<>();

  @TempDir Path fileSet;
  @TempDir Path state;

  @BeforeEach
  void restoreTheFixture() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("stored/position-format-1.json")) {
      Files.copy(in, fileSet.resolve(NAME));
    }
  }

  private PendingPosition leased(boolean hasStateLocation) throws IOException {
    PendingPosition run =
        new PendingPosition(
            "orders",
            "in",
            "shop/public.orders",
            file ->
                hasStateLocation
                    ? PendingWatermark.inStateLocation(file, state.toUri(), fileSet.toUri(), 0)
                    : PendingWatermark.inFileSet(file, fileSet.toUri(), 0));
    run.lease(CLEARED).close();
    return run;
  }

  /** Each end is that of an attempt which has seen no other. */
  private PendingPosition reading(boolean hasStateLocation, String... ends) throws IOException {
    PendingPosition run = leased(hasStateLocation);
    SavedPosition start = run.saved(CLEARED).orElseThrow();
    run.begin(start, CLEARED);
    for (String end : ends) {
      run.writeEnd(start.followingFrom(end), CLEARED);
    }
    return run;
  }

  private void settle(PendingPosition run, boolean succeeded) {
    run.settle(succeeded, List.of(), saved -> confirmed.add(saved.position()));
  }

  @Test
  void formatOneIsReadAndWrittenAsItWasFrozen() throws IOException {
    SavedPosition saved = leased(false).saved(CLEARED).orElseThrow();

    assertThat(
            List.of(
                saved.reader(), saved.state(), saved.position(), saved.version(), saved.columns()))
        .containsExactly(
            "isochron_pipeline_4f0c9a9e7d41b3865f0c",
            SavedPosition.State.FOLLOWING,
            "at 1",
            "v7",
            List.of("id", "total"));
    assertThat(fileSet.resolve(NAME))
        .hasBinaryContent(saved.content("orders", "in", "shop/public.orders"));
  }

  @Test
  void aPositionIsConfirmedOnlyOnceItIsSaved() throws IOException {
    settle(reading(false, "at 2"), false);
    assertThat(fileSet.resolve(NAME)).content().contains("at 1");

    PendingPosition run = reading(false, "at 3");
    assertThat(run.hasEnd(CLEARED)).isTrue();
    run.settle(
        true,
        List.of(),
        saved -> {
          assertThat(fileSet.resolve(NAME)).content().contains("at 3");
          confirmed.add(saved.position());
        });
    assertThat(confirmed).containsExactly("at 3");
    assertThat(fileSet.toFile().list()).containsExactly(NAME);
  }

  @Test
  void attemptsThatReadTheLogAtOnceLeaveThePosition() throws IOException {
    settle(reading(false, "at 2", "at 3"), true);

    assertThat(confirmed).isEmpty();
    assertThat(fileSet.resolve(NAME)).content().contains("at 1");
  }

  @Test
  void aRunThatWasTakenOverNeitherFinishesNorSaves() throws IOException {
    PendingPosition slow = reading(false, "at 2");
    try (Stream<Path> files = Files.walk(fileSet)) {
      for (Path lease : files.filter(file -> file.toString().endsWith(".lease")).toList()) {
        Files.setLastModifiedTime(lease, FileTime.fromMillis(1000));
      }
    }
    PendingPosition next = reading(false, "at 3");

    assertThatThrownBy(() -> slow.requireOwnership(CLEARED)).hasMessageContaining("taken over");
    settle(slow, true);
    settle(next, true);
    assertThat(confirmed).containsExactly("at 3");
  }

  @Test
  void aStateLocationGoesOnFromTheFileSet() throws IOException {
    PendingPosition run = reading(true, "at 2");
    assertThat(run.start(CLEARED).orElseThrow().position()).isEqualTo("at 1");
    settle(run, true);

    assertThat(state.resolve(NAME + ".2")).content().contains("at 2");
    assertThatThrownBy(() -> reading(false)).hasMessageContaining("has moved to");
  }

  @Test
  void aFileThatIsNoPositionIsRefused() throws IOException {
    PendingPosition run = leased(false);

    Files.writeString(fileSet.resolve(NAME), "{\"format\":2}");
    assertThatThrownBy(() -> run.saved(CLEARED)).hasMessageContaining("a later release");
    for (String content : List.of("", "[", "{\"format\":1}")) {
      Files.writeString(fileSet.resolve(NAME), content);
      assertThatThrownBy(() -> run.saved(CLEARED))
          .hasMessageContainingAll(NAME, "it is not a position");
    }
  }

  @Test
  void theTargetsAreKnownOnlyWhereTheFileHasThem() throws IOException {
    assertThat(leased(false).peek().orElseThrow().targets()).isNull();

    try (InputStream in = getClass().getResourceAsStream("stored/position-format-1-targets.json")) {
      Files.copy(in, fileSet.resolve(NAME), StandardCopyOption.REPLACE_EXISTING);
    }

    assertThat(leased(false).peek().orElseThrow().targets()).containsExactly("5e1f");
  }
}
