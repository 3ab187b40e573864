package dev.isochron.database.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MarkStoreTest {
  private static final Map<String, String> ON_DATAPROC =
      Map.of("system.profile.name", "SYSTEM:dataproc");

  @Test
  void theNativeProfileKeepsMarks() {
    assertThat(MarkStore.obstacle(Map.of(), false)).isEmpty();
    assertThat(MarkStore.obstacle(Map.of("system.profile.name", "system:native"), false)).isEmpty();
  }

  @Test
  void anotherProfileKeepsNone() {
    assertThat(MarkStore.obstacle(ON_DATAPROC, false).orElseThrow()).contains("SYSTEM:dataproc");
  }
}
