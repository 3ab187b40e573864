package dev.isochron.database.stage.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class WatermarkStoreTest {
  private static final Map<String, String> ON_DATAPROC =
      Map.of("system.profile.name", "SYSTEM:dataproc");

  @Test
  void theNativeProfileKeepsMarks() {
    assertThat(WatermarkStore.obstacle(Map.of(), false)).isEmpty();
    assertThat(WatermarkStore.obstacle(Map.of("system.profile.name", "system:native"), false))
        .isEmpty();
  }

  @Test
  void anotherProfileKeepsNone() {
    assertThat(WatermarkStore.obstacle(ON_DATAPROC, false).orElseThrow())
        .contains("SYSTEM:dataproc");
  }
}
