package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
  @Test
  void respellsADocumentAndKeepsEveryDigit() {
    assertThat(
            JsonText.normalize(
                " {\"b\": [1.50, 1e2, -0.0, 0.10000000000000000001, 1e400], \"a\": \"\\u0041\\n\", \"\": null}"))
        .isEqualTo("{\"\":null,\"a\":\"A\\n\",\"b\":[1.5,100,-0,0.10000000000000000001,1E+400]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " ", "{\"a\": 1, \"a\": 2}", "[1, 2", "{\"a\": ", "1 2", " 1e9999999999", "x"})
  void leavesAnythingElseAlone(String text) {
    assertThat(JsonText.normalize(text)).isEqualTo(text);
  }

  @Test
  void survivesDeepNesting() {
    String deep = "[ ".repeat(50_000) + "]".repeat(50_000);

    assertThat(JsonText.normalize(deep)).isEqualTo(deep);
  }
}
