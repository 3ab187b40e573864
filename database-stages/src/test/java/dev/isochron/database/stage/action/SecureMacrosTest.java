package dev.isochron.database.stage.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecureMacrosTest {
  @ParameterizedTest
  @CsvSource({
    "SELECT 1, false",
    "${secure(key)}, true",
    "${table} ${absent}, false",
    "${table} ${password}, true",
    "${alias}, true",
    "${loop}, false",
    "${pass${suffix}}, true"
  })
  void aSecretIsFollowedThroughArguments(String typed, boolean expected) {
    Map<String, String> arguments = new HashMap<>();
    arguments.put("table", "orders");
    arguments.put("password", "${secure(key)}");
    arguments.put("alias", "x${password}");
    arguments.put("loop", "${loop}");

    assertThat(SecureMacros.reach(typed, arguments)).isEqualTo(expected);
  }
}
