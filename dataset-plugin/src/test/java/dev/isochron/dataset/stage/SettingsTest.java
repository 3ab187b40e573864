package dev.isochron.dataset.stage;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.STAMP;
import static dev.isochron.dataset.Rows.STRING;
import static dev.isochron.dataset.Rows.TIME;
import static dev.isochron.dataset.Rows.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final Schema INPUT =
      record("r", "on", DATE, "at", TIME, "text", STRING, "a (b)", STAMP);

  private static StageProperties properties(String property, String value) {
    Map<String, String> values = new HashMap<>(Map.of("name", "events", "from", "2024-03"));
    values.put(property, value);
    return new StageProperties(values, name -> values.getOrDefault(name, "").startsWith("${"));
  }

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      name        | ~ ~            | 'name' has no value
      name        | ../x           | 'name' cannot be '../x'
      format      | orc            | Use one of: parquet, avro
      compression | lzo            | 'compression' cannot be 'lzo'
      onExisting  | skip           | Use one of: fail, replace, append
      basePath    | gs://bucket/x  | with no scheme
      basePath    | my files       | of letters, digits
      basePath    | a%20b          | of letters, digits
      basePath    | a/../..        | 'basePath' cannot be
      basePath    | /              | 'basePath' cannot be
      partitionBy | on             | as in day(created)
      partitionBy | week(on)       | as in day(created)
      partitionBy | day(on), day(x)| as in day(created)
      partitionBy | day(nope)      | names the field 'nope', which the input lacks
      partitionBy | day(text)      | whose type is string
      partitionBy | hour(at)       | whose type is time of day
      partitionBy | hour(on)       | a date, which has no hour
      """)
  // spotless:on
  void theSinkRefuses(String property, String value, String problem) {
    assertThatThrownBy(new SinkSettings(properties(property, value), INPUT).checks::throwIfAny)
        .hasMessageContaining(problem)
        .isInstanceOfSatisfying(
            FaultException.class,
            failure ->
                assertThat(failure.faults())
                    .flatExtracting(Fault::properties)
                    .containsExactly(property));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "DAY ( on ) | day(on)",
        "minute(\"a (b)\") | minute(\"a (b)\")",
        "day(\"on\") | day(on)",
        "${by} | the run's time"
      })
  void theSinkTakes(String partitionBy, String meaning) {
    SinkSettings settings = new SinkSettings(properties("partitionBy", partitionBy), INPUT);

    settings.checks.throwIfAny();
    assertThat(settings.layout.partitioning()).isEqualTo(meaning);
  }

  @ParameterizedTest
  @CsvSource({
    "from, 03/04/2024, Use ISO 8601",
    "to, 2024-02-30, Use ISO 8601",
    "to, 2024, is before 'from'",
    "to, 2024-03-01T00:59:59+01:00, is before 'from'",
    "schema, [], Use a record schema"
  })
  void theSourceRefuses(String property, String value, String problem) {
    assertThatThrownBy(new SourceSettings(properties(property, value)).checks::throwIfAny)
        .hasMessageContainingAll("'" + property + "'", problem);
  }
}
