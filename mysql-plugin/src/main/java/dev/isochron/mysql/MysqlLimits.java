package dev.isochron.mysql;

import dev.isochron.database.table.Column;
import dev.isochron.values.Conversion;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import dev.isochron.values.Limits;
import dev.isochron.values.UnfitValueException;
import java.math.BigInteger;
import java.util.Arrays;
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
  static <T extends Number> Conversion<T, T> floating(Kind<T> kind, T zero, Column column) {
    Conversion<T, T> finite =
        column.has(Column.Trait.DROPS_SIGN_OF_ZERO)
            ? Limits.<T>finite().then(Limits.unsignedZero(zero))
            : Limits.finite();
    if (!column.declaration().contains(",")) {
      return finite;
    }
    Conversion<T, T> rounded =
        Conversions.required(kind, Kind.DECIMAL)
            .then(Limits.decimal(column.precision(), column.scale()))
            .then(Conversions.required(Kind.DECIMAL, kind));
    double steps = Math.pow(10, column.scale());
    return finite.then(
        (value, context) -> {
          // The server rounds the fraction apart, so its own 1.14 is 1.1400000000000001.
          double whole = Math.floor(value.doubleValue());
          double stored = whole + Math.rint((value.doubleValue() - whole) * steps) / steps;
          boolean isKept =
              value instanceof Float
                  ? (float) stored == value.floatValue()
                  : stored == value.doubleValue();
          return isKept ? value : rounded.apply(value, context);
        });
  }

  /** Text of any other length could be either form: 00000010 is 2 as bits, and 16 as hex. */
  static Conversion<String, byte[]> bitText(int count) {
    Conversion<String, byte[]> hex = Conversions.required(Kind.TEXT, Kind.BITS);
    int hexDigits = 2 * ((count + 7) / 8);
    return (text, context) -> {
      if (text.length() == count && text.chars().allMatch(c -> c == '0' || c == '1')) {
        byte[] signed = new BigInteger(text, 2).toByteArray();
        return Arrays.copyOfRange(
            signed, Math.max(0, signed.length - hexDigits / 2), signed.length);
      }
      if (text.length() != hexDigits) {
        throw UnfitValueException.invalid(
            "is neither " + hexDigits + " hex digits nor " + count + " binary digits");
      }
      return hex.apply(text, context);
    };
  }

  /**
   * The server refuses these too, but without naming the column. Rarer character sets are left to
   * it.
   */
  static Conversion<String, String> charset(String name) {
    Pattern foreign = OUTSIDE_CHARSET.get(name);
    if (foreign == null) {
      return Conversion.identity();
    }
    return (value, context) -> {
      if (foreign.matcher(value).find()) {
        throw UnfitValueException.invalid("has a character that " + name + " lacks");
      }
      return value;
    };
  }

  static Conversion<byte[], byte[]> bits(int count) {
    return (value, context) -> {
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
    return (value, context) -> {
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

  /** The catalog shows a character of four bytes as a question mark; the server checks those. */
  private static String catalogSpelling(String member) {
    return FOUR_BYTES.matcher(member).replaceAll("?");
  }
}
