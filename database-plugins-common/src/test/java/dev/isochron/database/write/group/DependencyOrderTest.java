package dev.isochron.database.write.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependencyOrderTest {
  @Test
  void eachFollowsThoseItRefersToAndACycleIsOneList() {
    Map<String, List<String>> references = new LinkedHashMap<>();
    references.put("payment", List.of("store", "elsewhere"));
    references.put("store", List.of("staff", "city"));
    references.put("staff", List.of("shift"));
    references.put("shift", List.of("store", "staff"));
    references.put("city", List.of("city"));
    references.put("log", List.of("city"));

    assertThat(DependencyOrder.of(references))
        .containsExactly(
            List.of("city"),
            List.of("store", "staff", "shift"),
            List.of("payment"),
            List.of("log"));
  }

  @Test
  void aChainLongerThanAThreadsStackIsSorted() {
    Map<Integer, List<Integer>> references = new LinkedHashMap<>();
    IntStream.range(0, 50_000).forEach(i -> references.put(i, List.of(i + 1)));

    assertThat(DependencyOrder.of(references))
        .hasSize(50_000)
        .startsWith(List.of(49_999))
        .endsWith(List.of(0));
  }
}
