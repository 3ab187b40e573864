package dev.isochron.cli.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.cli.pipeline.PropertyList;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StageSettingsTest {
  private final StageSettings settings =
      new StageSettings(
          new PropertyList(
              Set.of(
                  "onHiddenData",
                  "onPrecisionLoss",
                  "initQueries",
                  "connectionArguments",
                  "incrementalLookback")),
          new PropertyList(Set.of("loadMode", "writeMode", "onPrecisionLoss", "initQueries")));

  @Test
  void aSettingGoesToItsStageAndWinsOverAFlag() {
    settings.setWhereKnown("onPrecisionLoss", "fail");
    settings.setWhereKnown("incrementalLookback", "PT1M");
    settings.set("target.onPrecisionLoss=micros");
    settings.set("source.initQueries=SET a.b = 'c=d'");

    assertThat(settings.of("source"))
        .isEqualTo(
            Map.of(
                "onPrecisionLoss",
                "fail",
                "incrementalLookback",
                "PT1M",
                "initQueries",
                "SET a.b = 'c=d'"));
    assertThat(settings.of("target")).isEqualTo(Map.of("onPrecisionLoss", "micros"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          loadMode=hunter2                            | needs source.NAME=VALUE
          target.hunter2                              | needs source.NAME=VALUE
          target.loadmode=hunter2                     | the target has no property 'loadmode'. The nearest is 'loadMode'.
          source.loadMode=hunter2                     | the source has no property 'loadMode', but the target has.
          target.writeMode=hunter2                    | Use --replace.
          source.connectionArguments=password=hunter2 | Put it in the URL.
          source.initQueries=${hunter2}               | for a macro
          """)
  void aBadSettingIsRefusedWithoutItsValue(String setting, String problem) {
    assertThatThrownBy(() -> settings.set(setting))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anErrorSaysHowCopyGivesEachPropertyThatItNames() {
    assertThat(
            settings
                .explain(
                    "Column 'orderId': set onPrecisionLoss, or loadMode=direct; loadMode or initQueries.")
                .lines()
                .skip(1))
        .containsExactly(
            "For onPrecisionLoss, copy has --on-precision-loss.",
            "For loadMode, copy has --set target.loadMode=VALUE.",
            "For initQueries, copy has --set source.initQueries=VALUE and --set target.initQueries=VALUE.");
    assertThat(settings.explain("Stage 'target': initQueries failed."))
        .endsWith("copy has --set target.initQueries=VALUE.");
  }
}
