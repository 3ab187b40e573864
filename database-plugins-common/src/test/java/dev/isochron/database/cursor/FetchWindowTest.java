package dev.isochron.database.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.mapping.StandardTypes;
import dev.isochron.database.table.Column;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FetchWindowTest {
  private static int sizeAfterManyRows(int mostRows, long rowBytes) {
    FetchWindow window = new FetchWindow(mostRows);
    for (int i = 0; i < 5000; i++) {
      window.resizeAfter(rowBytes);
    }
    return window.rows();
  }

  @Test
  void narrowRowsReachTheFetchSize() {
    assertThat(sizeAfterManyRows(1000, 100)).isEqualTo(1000);
  }

  @Test
  void wideRowsStayWithinEightMegabytes() {
    assertThat(sizeAfterManyRows(1000, 1 << 20)).isEqualTo(8);
    assertThat(sizeAfterManyRows(1000, 1 << 30)).isEqualTo(1);
  }

  private static int mostRowsOf(long... lengths) {
    return FetchWindow.mostRowsOf(
        LongStream.of(lengths)
            .mapToObj(length -> Column.named("v", "varchar").length(length).build())
            .toList(),
        column -> Optional.of(StandardTypes.text(column.length())));
  }

  @Test
  void theWidestRowsThatTheTypesAllowFitOneFetch() {
    assertThat(mostRowsOf(12, 80)).isEqualTo(10_000);
    // At two bytes a character, 8 MB are a little over 262 such rows.
    assertThat(mostRowsOf(8000, 8000)).isBetween(250, 262);
  }

  @Test
  void aColumnWithNoLengthKeepsFetchesSmall() {
    assertThat(mostRowsOf(12, 0)).isEqualTo(1000);
  }
}
