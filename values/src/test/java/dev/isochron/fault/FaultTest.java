package dev.isochron.fault;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FaultTest {
  private final Fault fault =
      Fault.of(
          "Table '{loadMode}' is odd.",
          "Set {loadMode=direct} or {numSplits to 1}, raise {maxRejects}, or drop {userId} and $1.");

  @Test
  void aStageSpellsSettingsAsItsProperties() {
    assertThat(new FaultException(fault))
        .hasMessage(
            "Table '{loadMode}' is odd. Set loadMode=direct or numSplits to 1, raise maxRejects, or drop {userId} and $1.");
  }

  @Test
  void anotherFrontEndSpellsThemItsOwnWay() {
    assertThat(
            fault.remedy((setting, value) -> "--" + setting + (value == null ? "" : " $" + value)))
        .isEqualTo(
            "Set --loadMode $direct or --numSplits $1, raise --maxRejects, or drop {userId} and $1.");
  }
}
