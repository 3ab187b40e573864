package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.values.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestSorterTest {
  @Test
  void sortsThroughFilesThatAreThenRemoved(@TempDir Path temp) throws IOException {
    List<Long> keys = new ArrayList<>(LongStream.range(0, 20_000).boxed().toList());
    Collections.shuffle(keys, new Random(1));
    Iterator<RowDigest> unsorted =
        keys.stream()
            .map(key -> RowDigest.of(List.of(ValueBytes.of(key)), 1, key, Sha256.newDigest()))
            .iterator();
    List<Long> positions = new ArrayList<>();

    // Small enough for more runs than one merge takes.
    try (DigestSorter sorter = new DigestSorter(temp, 60_000)) {
      DigestSorter.Digests sorted = sorter.sort(() -> unsorted.hasNext() ? unsorted.next() : null);
      Path[] made;
      try (Stream<Path> files = Files.walk(temp)) {
        made = files.toArray(Path[]::new);
      }
      assertThat(made).hasSizeGreaterThan(3);

      for (RowDigest digest = sorted.next(); digest != null; digest = sorted.next()) {
        positions.add(digest.position);
      }
    }

    assertThat(positions).isEqualTo(LongStream.range(0, 20_000).boxed().toList());
    assertThat(temp).isEmptyDirectory();
  }
}
