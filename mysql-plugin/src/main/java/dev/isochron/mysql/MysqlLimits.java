package dev.isochron.mysql;

import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.Conversions;
import dev.isochron.values.Judge;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks for the values that MySQL changes without an error, even in strict mode. */
final class MysqlLimits {
  private static final Pattern MEMBER = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final Pattern JSON_STRING_OR_NUMBER =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(-?\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?)");
  private static final Conversion<String, BigDecimal> TO_DECIMAL =
      Conversions.required(Kind.TEXT, Kind.DECIMAL);
  private static final Conversion<BigDecimal, Double> TO_DOUBLE =
      Conversions.required(Kind.DECIMAL, Kind.DOUBLE);

  private static final Pattern FOUR_BYTES = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");
  private static final Map<String, Pattern> OUTSIDE_CHARSET = new HashMap<>();

  static {
    OUTSIDE_CHARSET.put("utf8", FOUR_BYTES);
    OUTSIDE_CHARSET.put("utf8mb3", FOUR_BYTES);
    OUTSIDE_CHARSET.put("ascii", Pattern.compile("[^\\x00-\\x7F]"));
    // MySQL's latin1 is Windows-1252, with its five gaps filled.
    OUTSIDE_CHARSET.put(
        "latin1",
        Pattern.compile(
            "[^\\x00-\\x7F\\xA0-\\xFF\\x81\\x8D\\x8F\\x90\\x9D€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"));
  }

  private MysqlLimits() {}

  /** There is no NaN or infinity, and FLOAT(M,D) rounds to D places. */
  static <T extends Number> Conversion<T, T> floating(Kind<T> kind, Column column) {
    Conversion<T, T> finite =
        (value, judge) -> {
          if (!Double.isFinite(value.doubleValue())) {
            throw UnfitValueException.invalid("is not a finite number");
          }
          return value;
        };
    if (!column.declaration().contains(",")) {
      return finite;
    }
    return Conversions.required(kind, Kind.DECIMAL)
        .then(Limits.decimal(column.precision(), column.scale()))
        .then(Conversions.required(Kind.DECIMAL, kind));
  }

  /** The server refuses these too, but without naming the column. It alone knows the rarer sets. */
  static Conversion<String, String> charset(String name) {
    Pattern foreign = OUTSIDE_CHARSET.get(name);
    if (foreign == null) {
      return Conversion.identity();
    }
    return (value, judge) -> {
      if (foreign.matcher(value).find()) {
        throw UnfitValueException.invalid("has a character that " + name + " lacks");
      }
      return value;
    };
  }

  static Conversion<byte[], byte[]> bits(int count) {
    return (value, judge) -> {
      if (new BigInteger(1, value).bitLength() > count) {
        throw UnfitValueException.invalid("needs more than " + count + " bits");
      }
      return value;
    };
  }

  /** The server would take '2' for the second member, and 'A' for 'a'. */
  static Conversion<String, String> members(Column column) {
    Set<String> members = new HashSet<>();
    Matcher declared = MEMBER.matcher(column.declaration());
    while (declared.find()) {
      members.add(catalogSpelling(unescape(declared.group(1))));
    }
    boolean isSet = column.typeName().equals("set");
    return (value, judge) -> {
      if (isSet && value.isEmpty()) {
        return value;
      }
      for (String member : isSet ? value.split(",", -1) : new String[] {value}) {
        if (!members.contains(catalogSpelling(member))) {
          throw UnfitValueException.invalid("is not among the column's members");
        }
      }
      return value;
    };
  }

  private static String unescape(String declared) {
    return Stream.of(declared.replace("''", "'").split("\\\\\\\\", -1))
        .map(part -> part.replace("\\n", "\n").replace("\\r", "\r").replace("\\0", "\0"))
        .collect(Collectors.joining("\\"));
  }

  /** The catalog shows a character of four bytes as a question mark; the server judges those. */
  private static String catalogSpelling(String member) {
    return FOUR_BYTES.matcher(member).replaceAll("?");
  }

  /** A JSON number that is not a 64-bit integer is stored as a double. */
  static Conversion<String, String> jsonNumbers() {
    return (json, judge) -> {
      Matcher token = JSON_STRING_OR_NUMBER.matcher(json);
      while (token.find()) {
        if (token.group(1) != null && !isKept(token.group(1))) {
          judge.dropDigits("holds a number with more digits than a 64-bit float keeps");
        }
      }
      return json;
    };
  }

  private static boolean isKept(String number) {
    if (number.length() <= 15 && number.indexOf('e') < 0 && number.indexOf('E') < 0) {
      return true;
    }
    if (number.matches("-?\\d{1,20}")
        && new BigInteger(number).bitLength() <= (number.startsWith("-") ? 63 : 64)) {
      return true;
    }
    try {
      TO_DECIMAL.then(TO_DOUBLE).apply(number, new Judge(ValueRules.DEFAULT));
      return true;
    } catch (UnfitValueException e) {
      return false;
    }
  }
}
