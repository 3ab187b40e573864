package dev.isochron.database.read;

import static org.assertj.core.api.Assertions.assertThat;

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
}
