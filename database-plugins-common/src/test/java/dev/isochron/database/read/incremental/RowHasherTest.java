package dev.isochron.database.read.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.mapping.DigestSet;
import dev.isochron.database.mapping.RowHasher;
import dev.isochron.database.mapping.StandardTypes;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowHasherTest {
  /** Stored watermarks hold such digests. The value is the start of sha256sum of "2:42-2:é ". */
  @Test
  void keepsItsForm() {
    ColumnMapping<?>[] mappings = {
      StandardTypes.integer(32, false), StandardTypes.text(0), StandardTypes.text(0)
    };
    assertThat(new RowHasher().of(new int[] {0, 1, 2}, mappings, new Object[] {42L, null, "é "}))
        .isEqualTo(0x8040bc6fadd7defdL);
  }

  @Test
  void aSetGivesEachOccurrenceOnce() {
    DigestSet set = new DigestSet(new long[] {7, -1, 7});
    assertThat(
            List.of(
                set.take(7),
                set.take(3),
                set.take(7),
                set.take(7),
                set.isEmpty(),
                set.take(-1),
                set.isEmpty()))
        .containsExactly(true, false, true, false, false, true, true);
  }
}
