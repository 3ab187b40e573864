package dev.isochron.database.read.split;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.values.Kind;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NumberLineTest {
  @Test
  void cutsTheWholeRangeOfALong() {
    assertThat(NumberLine.cuts(Kind.INTEGER, Long.MIN_VALUE, Long.MAX_VALUE, 4))
        .containsExactly(-4611686018427387904L, 0L, 4611686018427387904L);
  }

  @Test
  void makesNoCutsWhereThereIsNoRange() {
    assertThat(NumberLine.cuts(Kind.INTEGER, 5L, 5L, 4)).isEmpty();
    assertThat(NumberLine.cuts(Kind.INTEGER, 9L, 1L, 4)).isEmpty();
    assertThat(NumberLine.cuts(Kind.DOUBLE, 1.0, Double.NaN, 4)).isEmpty();
    assertThat(NumberLine.cuts(Kind.TEXT, "a", "z", 4)).isEmpty();
  }

  @Property(seed = "16")
  void cutsRiseWithinTheBounds(
      @ForAll long one, @ForAll long other, @ForAll @IntRange(min = 1, max = 50) int parts) {
    long least = Math.min(one, other);
    long greatest = Math.max(one, other);

    List<Long> cuts =
        NumberLine.cuts(Kind.INTEGER, least, greatest, parts).stream()
            .map(Long.class::cast)
            .toList();

    assertThat(cuts)
        .hasSizeLessThan(parts)
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(cut -> cut > least && cut <= greatest);
  }
}
