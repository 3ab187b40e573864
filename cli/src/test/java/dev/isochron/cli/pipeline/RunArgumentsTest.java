package dev.isochron.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunArgumentsTest {
  @Test
  void anArgumentThatLooksLikeASecretIsKeptAsOne() {
    RunArguments arguments =
        new RunArguments()
            .add("db.password", "alpha")
            .add("url", "jdbc:x://h/d?password=beta")
            .add("table", "gamma");

    assertThat(arguments.redact("alpha jdbc:x://h/d?password=beta gamma"))
        .isEqualTo("*** *** gamma");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[\"basic.auth.user.info=ann:alpha\"]", "[\"Authorization=Bearer alpha\"]"})
  void soIsASchemaDefinitionWithCredentials(String definition) {
    assertThat(new RunArguments().add("schemas", definition).redact(definition)).isEqualTo("***");
  }

  @Test
  void aValueThatTheLocaleGarbledIsRefused() {
    assertThatThrownBy(() -> new RunArguments().add("city", "S\uFFFDo Paulo"))
        .hasMessageContaining("LC_ALL");
  }

  @Test
  void aSecretThatCdapWouldExpandIsRefusedWithoutBeingShown() {
    assertThatThrownBy(() -> new RunArguments().addSecret("pw", "a${hunter2}"))
        .hasMessageContaining("'pw'")
        .hasMessageNotContaining("hunter2");
  }
}
