package dev.isochron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.copy.StageSettings;
import dev.isochron.cli.errors.FlagSpelling;
import dev.isochron.cli.pipeline.PropertyList;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class FlagSpellingTest {
  private static String message(FlagSpelling spelling, String remedy) {
    return spelling.message(new FaultException(Fault.of("It failed.", remedy)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {onPrecisionLoss to truncate} | --on-precision-loss truncate
          {operationName=upsert}        | --upsert
          {writeMode=append}            | no --replace
          {relationTableKey}            | --key
          {incrementalLookback=0}       | --lookback 0
          {tableName}                   | --table
          {onHiddenData to read}        | --set source.onHiddenData=read
          {loadMode=direct}             | --set target.loadMode=direct
          {wallClockZone}               | --set source.wallClockZone=VALUE and --set target.wallClockZone=VALUE
          """)
  void copyNamesItsFlagOrElseSet(String setting, String spelled) {
    StageSettings stages =
        new StageSettings(
            new PropertyList(Set.of("onHiddenData", "wallClockZone")),
            new PropertyList(Set.of("loadMode", "wallClockZone")));
    FlagSpelling copy =
        new FlagSpelling(new CommandLine(new CopyCommand()).getCommandSpec(), stages::spell);

    assertThat(stages.explain(message(copy, "Use " + setting + ".")))
        .isEqualTo("It failed. Use " + spelled + ".");
  }

  @Test
  void verifyNamesItsFlagsAndDropsAdviceThatItCannotFollow() {
    FlagSpelling verify = new FlagSpelling(new CommandLine(new VerifyCommand()).getCommandSpec());

    assertThat(
            message(
                verify,
                "Set {onPrecisionLoss=truncate}. Set {onHiddenData to read}. Use {loadMode}."))
        .isEqualTo("It failed. Set --on-hidden-data read.");
  }

  @Test
  void eitherTableMayBeMeantOnceBothAreNamed() {
    CommandLine verify = new CommandLine(new VerifyCommand());
    verify.parseArgs("--from=jdbc:h2:mem:", "--table=a", "--to-table=b");

    assertThat(message(new FlagSpelling(verify.getCommandSpec()), "Check {tableName}."))
        .isEqualTo("It failed. Check --table or --to-table.");
  }
}
