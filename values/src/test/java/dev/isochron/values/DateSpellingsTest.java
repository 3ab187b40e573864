package dev.isochron.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateSpellingsTest {
  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      2024-03-10                               | 2024-03-10T00:00
      2024-03-10T14:30:05.123456789+05:45      | 2024-03-10T14:30:05.123456789+05:45
      0044-03-15 BC                            | -0043-03-15T00:00
      2024-03-10 14:30:05,5 UTC                | 2024-03-10T14:30:05.500Z
      2024-03-10t14:30z                        | 2024-03-10T14:30Z
      2024-03-10 02:30 PM                      | 2024-03-10T14:30
      2024/3/4 0:05                            | 2024-03-04T00:05
      2024.03.04                               | 2024-03-04T00:00
      2024-Mar-04                              | 2024-03-04T00:00
      20240304                                 | 2024-03-04T00:00
      20240304T143005.5Z                       | 2024-03-04T14:30:05.500Z
      202403041430                             | 2024-03-04T14:30
      25/03/2024                               | 2024-03-25T00:00
      3/25/2024 12:00:01 AM                    | 2024-03-25T00:00:01
      3-25-2024, 12 p.m.                       | 2024-03-25T12:00
      25.03.2024 14:30                         | 2024-03-25T14:30
      04/04/2024                               | 2024-04-04T00:00
      Wed 03/04/2024                           | 2024-04-03T00:00
      10-MAR-2024                              | 2024-03-10T00:00
      10Mar2024:14:30:05                       | 2024-03-10T14:30:05
      1st of Sept. 2024                        | 2024-09-01T00:00
      Sunday, March 10th, 2024 at 2pm          | 2024-03-10T14:00
      Mar 10, 2024, 2:30:05\u202fPM EDT        | 2024-03-10T14:30:05-04:00
      Sun, 10 Mar 2024 14:30:05 GMT            | 2024-03-10T14:30:05Z
      Sun, 10 Mar 2024 14:30:05 -0330          | 2024-03-10T14:30:05-03:30
      10 Jul 2024 14:30 EST                    | 2024-07-10T14:30-05:00
      10 Mar 2024 14:30 GMT+2                  | 2024-03-10T14:30+02:00
      10 Mar 2024 14:30 UTC-3:30               | 2024-03-10T14:30-03:30
      Sun Mar 10 2024 14:30:05 GMT+0100 (CET)  | 2024-03-10T14:30:05+01:00
      Mon Mar  4 14:30:05 PST 2024             | 2024-03-04T14:30:05-08:00
      Mon Mar  4 14:30:05 2024                 | 2024-03-04T14:30:05
      10/Mar/2024:14:30:05 +0100               | 2024-03-10T14:30:05+01:00
      2018-02-17 23:20 America/Sao_Paulo       | 2018-02-17T23:20-02:00[America/Sao_Paulo]
      10 October 1582                          | 1582-10-10T00:00
      """)
  // spotless:on
  void reads(String text, String expected) throws UnfitValueException {
    assertThat(DateSpellings.parse(text)).hasToString(expected);
  }

  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      03/04/2024                          | could be 2024-04-03 (day first) or 2024-03-04 (month first)
      1.2.2024 10:00                      | could be 2024-02-01 (day first) or 2024-01-02 (month first)
      25/03/24                            | has a year of two digits
      10-Mar-24 14:30                     | has a year of two digits
      2023-02-29                          | is not a date on the calendar
      13/13/2024                          | is not a date on the calendar
      0000-00-00                          | is not a date on the calendar
      Mon, 10 Mar 2024                    | names another weekday
      2024-03-10 24:00                    | has a time that no day has
      2016-12-31T23:59:60Z                | has a time that no day has
      2024-03-10 13:00 PM                 | has an hour that a 12-hour clock lacks
      2024-03-10 14:30 IST                | has the zone IST
      2024-03-10 14:30 +25:00             | has an offset or a zone that does not exist
      2018-11-04 00:15 America/Sao_Paulo  | is a time that the zone America/Sao_Paulo skips
      2024-03-10 14:30:05.0000000001      | has digits below a nanosecond
      2024-03-10 14                       | is not a date in any known spelling
      2024-03-10 14:30 UTC and more       | is not a date in any known spelling
      1710081005                          | is not a date in any known spelling
      1710081005123                       | is not a date in any known spelling
      March 2024                          | is not a date in any known spelling
      10 Mai 2024                         | is not a date in any known spelling
      14:30                               | is not a date in any known spelling
      """)
  // spotless:on
  void refuses(String text, String reason) {
    assertThatThrownBy(() -> DateSpellings.parse(text))
        .isInstanceOf(UnfitValueException.class)
        .hasMessageStartingWith(reason);
  }

  @Property(seed = "15821010")
  void readsWhatJavaTimePrints(
      @ForAll @LongRange(min = -30_000_000_000L, max = 250_000_000_000L) long seconds,
      @ForAll @IntRange(min = -720, max = 840) int minutes)
      throws UnfitValueException {
    ZonedDateTime value =
        Instant.ofEpochSecond(seconds).atZone(ZoneOffset.ofTotalSeconds(minutes * 60));

    for (String pattern :
        List.of(
            "EEE, d MMM uuuu HH:mm:ss xx",
            "EEEE, MMMM d, uuuu h:mm:ss a XXX",
            "uuuuMMdd'T'HHmmssXX",
            "EEE MMM dd HH:mm:ss O uuuu")) {
      assertThat(DateSpellings.parse(DateTimeFormatter.ofPattern(pattern, Locale.US).format(value)))
          .isEqualTo(value);
    }
  }

  @Property(seed = "15821010", tries = 5000)
  void aMangledDateIsReadOrRefusedAndNeverCrashes(@ForAll Random random) {
    StringBuilder text =
        new StringBuilder(
            random.nextBoolean() ? "Sun, 10 Mar 2024 2:30:05.5 PM GMT+01:00" : "20240310T143005Z");
    String characters = "0123456789 -+/.,:TZap$\\";
    for (int change = random.nextInt(4); change >= 0; change--) {
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(3),
          String.valueOf(characters.charAt(random.nextInt(characters.length()))));
    }

    assertThat(
            Optional.ofNullable(catchThrowable(() -> DateSpellings.parse(text.toString())))
                .stream())
        .allMatch(UnfitValueException.class::isInstance);
  }
}
