package dev.isochron.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternTest {
  // spotless:off
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      dd/MM/yyyy                       | 03/04/2024                  | 2024-04-03T00:00
      M/d/yy h:mm a                    | 3/4/99 12:05 am             | 2099-03-04T00:05
      yyyy-MM                          | 2024-03                     | 2024-03-01T00:00
      yyyy                             | 0001                        | 0001-01-01T00:00
      yyyy-DDD                         | 2024-366                    | 2024-12-31T00:00
      d MMM yyyy G                     | 15 MAR 0044 BC              | -0043-03-15T00:00
      yyyyMMddHHmmssSSSSSS             | 20240310143005123456        | 2024-03-10T14:30:05.123456
      yyyy-MM-dd[ HH:mm[:ss]]          | 2024-03-10                  | 2024-03-10T00:00
      yyyy-MM-dd 'y''z' HH             | 2024-03-10 y'z 14           | 2024-03-10T14:00
      yyyy-MM-dd HH:mm z               | 2024-07-10 14:30 EST        | 2024-07-10T14:30-05:00
      yyyy-MM-dd HH:mm zzz             | 2024-07-10 14:30 GMT+02:00  | 2024-07-10T14:30+02:00
      EEE MMM dd HH:mm z yyyy          | Sun Mar 10 14:30 UTC 2024   | 2024-03-10T14:30Z
      yyyy-MM-ddXXX                    | 2024-03-10+01:00            | 2024-03-10T00:00+01:00
      yyyy-MM-dd HH:mm VV              | 2024-07-10 14:30 Asia/Tokyo | 2024-07-10T14:30+09:00[Asia/Tokyo]
      """)
  // spotless:on
  void parses(String pattern, String text, String expected) throws UnfitValueException {
    assertThat(DatePattern.forParsing(pattern).parse(text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy, 31/04/2024",
    "dd/MM/yyyy, 03/04/2024 10:00",
    "dd/MM/yyyy, 03/04/24",
    "yyyy-MM-dd HH:mm, 2024-03-10 24:00",
    "yyyy-MM-dd HH:mm:ss.SSS, 2024-03-10 14:30:05.123456",
    "EEE yyyy-MM-dd, Mon 2024-03-10",
    "yyyy-MM-dd hh:mm[ a], 2024-03-10 02:30",
    "yyyy-MM-dd HH:mm z, 2024-03-10 14:30 IST",
    "yyyy-MM-dd HH:mm VV, 2018-11-04 00:15 America/Sao_Paulo",
    "yyyy-MM-dd HH:mmz, 2024-03-10 14:30"
  })
  void isStrict(String pattern, String text) {
    DatePattern strict = DatePattern.forParsing(pattern);

    assertThatThrownBy(() -> strict.parse(text)).isInstanceOf(UnfitValueException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "YYYY-MM-dd, has Y",
    "yyyy-MM-DD, has D",
    "yyyy-mm-dd, has a day but no month",
    "yyyy-MM-dd hh:mm, has a 12-hour clock",
    "yyyy-MM-dd HH:MM:ss, has seconds but no minutes",
    "yyyy-MM-dd HH:mm:SS, has a fraction but no seconds",
    "HH:mm, has no year",
    "yyyy-MM-ddTHH, is not valid",
    "yyyy-MM-dd zzzz, has a zone's name",
    "yyyy QQ, has a week or a quarter"
  })
  void refusesASlip(String pattern, String problem) {
    assertThatThrownBy(() -> DatePattern.forParsing(pattern))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(problem);
  }
}
