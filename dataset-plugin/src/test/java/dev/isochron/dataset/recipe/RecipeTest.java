package dev.isochron.dataset.recipe;

import static dev.isochron.dataset.Rows.DATE;
import static dev.isochron.dataset.Rows.INT;
import static dev.isochron.dataset.Rows.LONG;
import static dev.isochron.dataset.Rows.STAMP;
import static dev.isochron.dataset.Rows.STRING;
import static dev.isochron.dataset.Rows.TIME;
import static dev.isochron.dataset.Rows.record;
import static dev.isochron.dataset.Rows.row;
import static dev.isochron.dataset.Rows.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a zone with gaps, and a locale with other names and another lower case. */
class RecipeTest {
  private static final TimeZone ZONE = TimeZone.getDefault();
  private static final Locale LOCALE = Locale.getDefault();

  private final List<String> heard = new ArrayList<>();
  private final ValueListener listener =
      new ValueListener() {
        @Override
        public void truncated(String column) {
          heard.add("truncated " + column);
        }

        @Override
        public void invalid(String column) {
          heard.add("invalid " + column);
        }

        @Override
        public void emptied(String column) {
          heard.add("emptied " + column);
        }
      };

  @BeforeAll
  static void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Sao_Paulo"));
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
  }

  @AfterAll
  static void restore() {
    TimeZone.setDefault(ZONE);
    Locale.setDefault(LOCALE);
  }

  private static Schema typeOf(String name) {
    return name.matches("date.*|time.*")
        ? Schema.of(Schema.LogicalType.fromToken(name))
        : Schema.of(Schema.Type.valueOf(name.toUpperCase(Locale.ROOT)));
  }

  private static Object valueOf(Schema type, String text) {
    return switch (type.getType()) {
      case INT -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      default -> text;
    };
  }

  private StructuredRecord apply(String recipe, StructuredRecord input) {
    return apply(recipe, input, ValueRules.DEFAULT);
  }

  private StructuredRecord apply(String recipe, StructuredRecord input, ValueRules rules) {
    return Recipe.parse(recipe).bind(input.getSchema(), rules).apply(input, listener);
  }

  private StructuredRecord apply(String recipe, String type, String value) {
    return apply(recipe, row(record("r", "v", typeOf(type)), valueOf(typeOf(type), value)));
  }

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      parse-as-date :v                                      | string           | 2023-07-14 10:00:00.123456    | timestamp-micros | 1689328800123456
      PARSE-AS-DATE v 'Asia/Kathmandu';                     | string           | 14 APRIL 2023 5:45 am         | timestamp-micros | 1681430400000000
      parse-as-date :v 'Asia/Kathmandu'                     | string           | 2023-07-14T10:00Z             | timestamp-micros | 1689328800000000
      parse-as-date :v 'America/Sao_Paulo'                  | string           | 2018-02-17 23:20              | timestamp-micros | 1518916800000000
      parse-as-date :v                                      | string           | 2018-11-04 00:15:00.000001    | timestamp-micros | 1541290500000001
      parse-as-date :v                                      | date             | -141432                       | timestamp-micros | -12219724800000000
      parse-as-date :v                                      | timestamp-millis | -1                            | timestamp-micros | -1000
      parse-as-simple-date :v 'dd/MM/yyyy HH:mm:ss.SSSSSS'  | string           | 31/12/1969 23:59:58.499999    | timestamp-micros | -1500001
      parse-as-simple-date :v 'yyyy-MM-dd'T'HH:mmXXX'       | string           | 1970-01-01T05:45+05:45        | timestamp-micros | 0
      parse-as-simple-date :v 'yyyy-MM-dd\\'T\\'HH'         | string           | 1970-01-01T01                 | timestamp-micros | 3600000000
      parse-as-simple-date :v yyyyMMdd                      | int              | 19700102                      | timestamp-micros | 86400000000
      parse-timestamp :v                                    | long             | -1                            | timestamp-micros | -1000
      parse-timestamp :v 'seconds'                          | string           | 1689328800.123456             | timestamp-micros | 1689328800123456
      parse-timestamp :v 'seconds'                          | double           | 1689328800.1                  | timestamp-micros | 1689328800100000
      parse-timestamp :v 'MICROSECONDS'                     | long             | 9223372036854775807           | timestamp-micros | 9223372036854775807
      format-date :v 'EEE d MMM yyyy HH:mm:ss.SSSSSS'       | timestamp-micros | -1500001                      | string           | Wed 31 Dec 1969 23:59:58.499999
      format-date :v "HH:mm 'at' XXX" 'America/Sao_Paulo'   | timestamp-millis | 1518920400000                 | string           | 23:20 at -03:00
      format-date :v 'yyyy-MM-dd' 'America/Sao_Paulo'       | date             | 17839                         | string           | 2018-11-04
      format-date :v 'yyyy-MM-dd'                           | date             | -735160                       | string           | -0043-03-15
      format-date :v 'h:mm:ss.SSSSSS a'                     | time-micros      | 86399999999                   | string           | 11:59:59.999999 PM
      format-date :v 'HH:mm:ss.SSS'                         | time-millis      | 1                             | string           | 00:00:00.001
      format-date :v 'HH:mm:ss.SSSSSSSSS xx' 'Asia/Tokyo'   | datetime         | 2024-01-01T00:15:00.000000001 | string           | 00:15:00.000000001 +0900
      timestamp-to-datetime :v                              | timestamp-micros | 1541290500000001              | datetime         | 2018-11-04T00:15:00.000001
      timestamp-to-datetime :v '+05:45'                     | timestamp-millis | -1                            | datetime         | 1970-01-01T05:44:59.999
      datetime-to-timestamp :v 'America/Sao_Paulo'          | datetime         | 2018-02-17T23:20:00           | timestamp-micros | 1518916800000000
      datetime-to-timestamp :v 'America/Sao_Paulo'          | date             | 17839                         | timestamp-micros | 1541300400000000
      """)
  // spotless:on
  void replacesTheField(
      String recipe, String type, String value, String resultType, String result) {
    StructuredRecord output = apply(recipe, type, value);

    assertThat(output.getSchema()).isEqualTo(record("r", "v", typeOf(resultType)));
    assertThat(output.<Object>get("v")).isEqualTo(valueOf(typeOf(resultType), result));
    assertThat(heard).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "date, 17840, date, 17839, 86400000",
    "timestamp-micros, 1000, timestamp-millis, 3, -2",
    "timestamp-micros, 1, timestamp-millis, 3, -2",
    "datetime, 1970-01-01T00:00:00.001999999, date, 0, 1",
    "datetime, 1970-01-02T00:00:00.001, date, 0, 86400001",
    "time-micros, 1000000, time-millis, 86399999, -86398999"
  })
  void subtracts(String typeA, String a, String typeB, String b, long millis) {
    Schema schema = record("r", "a", typeOf(typeA), "b", typeOf(typeB));

    StructuredRecord output =
        apply(
            "diff-date :a :b :gap",
            row(schema, valueOf(typeOf(typeA), a), valueOf(typeOf(typeB), b)));

    assertThat(output.getSchema())
        .isEqualTo(record("r", "a", typeOf(typeA), "b", typeOf(typeB), "gap", LONG));
    assertThat(show(output)).isEqualTo("(a=" + a + " b=" + b + " gap=" + millis + ")");
    assertThat(heard).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "parse-as-date :v, string, 2020-01-01 00:00:00.1234567",
    "parse-as-simple-date :v 'y ss.SSSSSSS HH:mm', string, 2020 00.1234567 00:00",
    "parse-timestamp :v 'seconds', string, 0.0000001",
    "datetime-to-timestamp :v, datetime, 2020-01-01T00:00:00.123456700"
  })
  void digitsBelowAMicrosecondStopTheRunWhateverBecomesOfInvalidValues(
      String recipe, String type, String value) {
    StructuredRecord input = row(record("r", "v", typeOf(type)), value);

    assertThatThrownBy(
            () -> apply(recipe, input, ValueRules.DEFAULT.with(ValueRules.OnInvalidValue.NULL)))
        .hasMessageContainingAll(
            "field 'v'", "has digits below a microsecond", "onPrecisionLoss=micros");
    assertThat(heard).isEmpty();
  }

  @Test
  void countsTheDigitsThatItMayDrop() {
    Schema schema = record("r", "a", STRING, "b", STRING);

    StructuredRecord output =
        apply(
            "parse-as-date :a\nparse-timestamp :b 'seconds'\ndiff-date :a :b :gap",
            row(schema, "1969-12-31 23:59:59.9984999", "0.0000001"),
            ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.MICROS));

    assertThat(show(output)).isEqualTo("(a=-1501 b=0 gap=-1)");
    assertThat(heard).containsExactly("truncated a", "truncated b");
  }

  @Test
  void nullsPassAndBadValuesBecomeNullOnRequest() {
    Schema schema = record("r", "ship date", STRING, "b", Schema.nullableOf(DATE), "kept", INT);
    String recipe =
        "#pragma version 2.0;\r\n\r\n// A comment\r\nparse-as-date :'ship date'\r\ndiff-date :`ship date` :b :gap // too";
    BoundRecipe lenient =
        Recipe.parse(recipe).bind(schema, ValueRules.DEFAULT.with(ValueRules.OnInvalidValue.NULL));

    assertThat(show(apply(recipe, row(schema, "1970-01-01", null, 1))))
        .isEqualTo("(ship date=0 b=null kept=1 gap=null)");
    assertThat(show(lenient.apply(row(schema, "soon", 0, 1), listener)))
        .isEqualTo("(ship date=null b=0 kept=1 gap=null)");
    assertThat(lenient.output())
        .isEqualTo(
            record(
                "r",
                "ship date",
                Schema.nullableOf(STAMP),
                "b",
                Schema.nullableOf(DATE),
                "kept",
                INT,
                "gap",
                Schema.nullableOf(LONG)));
    assertThat(heard).containsExactly("invalid ship date");
  }

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      parse-as-date :v                             | string   | 03/04/2024          | could be 2024-04-03 (day first) or 2024-03-04 (month first)
      parse-as-date :v                             | string   | ~~                  | is not a date in any known spelling
      parse-as-date :v 'America/Sao_Paulo'         | string   | 2018-11-04 00:15    | is a time that the zone America/Sao_Paulo skips
      parse-as-date :v                             | string   | +999999-01-01       | overflows a 64-bit timestamp
      parse-as-simple-date :v 'dd/MM/yyyy'         | string   | 30/02/2024          | is not a date on the calendar in the pattern 'dd/MM/yyyy'
      parse-timestamp :v 'seconds'                 | string   | 1e199999            | overflows a 64-bit timestamp
      parse-timestamp :v                           | string   | 1,5                 | is not a finite number
      parse-timestamp :v                           | double   | NaN                 | is not a finite number
      datetime-to-timestamp :v 'America/Sao_Paulo' | datetime | 2018-11-04T00:15:00 | is a time that the zone America/Sao_Paulo skips
      """)
  // spotless:on
  void namesTheValueThatItCannotTake(String recipe, String type, String value, String reason) {
    assertThatThrownBy(() -> apply(recipe, type, value))
        .hasMessageStartingWith(
            "Line 1 of the recipe, field 'v': the value '" + value + "' " + reason + ".")
        .hasMessageContaining("set onInvalidValue");
  }

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      trim :v                              | string           | there is no directive 'trim'
      parse-as-date                        | string           | parse-as-date has too few arguments. Write it as: parse-as-date :col ['zone']
      format-date :v yyyy MM dd            | date             | format-date has too many arguments
      format-date :v ''                    | date             | format-date has an empty argument
      format-date :v 'yyyy                 | date             | ''yyyy' cannot be read
      parse-as-date :v; parse-as-date :v   | string           | '; parse-as-date :v' cannot be read
      parse-as-date :v 'Mars/Olympus'      | string           | there is no zone 'Mars/Olympus'
      parse-timestamp :v 'days'            | long             | there is no unit 'days'
      format-date :v 'YYYY-MM-dd'          | date             | the pattern 'YYYY-MM-dd' has Y
      parse-as-date :w                     | string           | there is no field 'w'. Use one of: v.
      parse-as-date :v                     | long             | the field 'v' has the type long, and the directive needs text
      parse-as-date :v 'Asia/Tokyo'        | timestamp-micros | the field 'v' has the type timestamp in microseconds, on which a zone has no effect
      parse-timestamp :v                   | date             | the field 'v' has the type date, and the directive needs a number or text
      format-date :v 'yyyy HH'             | time-micros      | the field 'v' has the type time of day in microseconds, which has no date
      format-date :v 'yyyy'                | string           | the field 'v' has the type string
      timestamp-to-datetime :v             | date             | the field 'v' has the type date, and the directive needs a timestamp
      datetime-to-timestamp :v             | timestamp-micros | the field 'v' has the type timestamp in microseconds, and the directive needs a datetime
      diff-date :v :v :gap                 | string           | the field 'v' has the type string
      """)
  // spotless:on
  void namesTheLineThatIsWrong(String line, String type, String problem) {
    assertThatThrownBy(
            () ->
                Recipe.parse("\n" + line).bind(record("r", "v", typeOf(type)), ValueRules.DEFAULT))
        .hasMessageStartingWith("Line 2 of the recipe: " + problem);
  }

  @Test
  void reportsEachBadLineButNoneThatOnlyFollowsFromOne() {
    Recipe recipe =
        Recipe.parse("parse-as-date :nope\nformat-date :nope 'yyyy'\ndiff-date :at :on :gap");

    assertThatThrownBy(() -> recipe.bind(record("r", "at", TIME, "on", DATE), ValueRules.DEFAULT))
        .hasMessageContainingAll("Line 1 ", "Line 3 ", "needs a time")
        .hasMessageNotContaining("Line 2 ");
    assertThatThrownBy(() -> Recipe.parse("// nothing"))
        .hasMessageStartingWith("The recipe has no directive.");
  }
}
