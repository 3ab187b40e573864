package dev.isochron.database.expression;

import dev.isochron.fault.MessageText;
import dev.isochron.values.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.stream.Collectors;

/** Constants, which take their meaning from the column or the value that they meet. */
final class Literals {
  private static final String NUMBER = "-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?";
  private static final String DAY = "(?!0000)\\d{4}-\\d\\d-\\d\\d";
  private static final String CLOCK = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?";

  private final ExpressionSyntax syntax;

  Literals(ExpressionSyntax syntax) {
    this.syntax = syntax;
  }

  TypedSql string(String text) throws UntranslatableException {
    if (text.indexOf('\0') >= 0) {
      throw UntranslatableException.of("a zero byte");
    }
    return new TypedSql(syntax.string(text), Kind.TEXT)
        .sized(Math.max(1, text.length()), 0)
        .withLiteral(text);
  }

  static TypedSql number(String text) throws UntranslatableException {
    if (!text.matches(NUMBER)) {
      throw UntranslatableException.of(MessageText.value(text));
    }
    if (text.matches(".*[eE].*")) {
      return new TypedSql(text, Kind.DOUBLE).withLiteral(text);
    }
    int scale = new BigDecimal(text).scale();
    return new TypedSql(text, scale == 0 ? Kind.INTEGER : Kind.DECIMAL)
        .sized(0, scale)
        .withLiteral(text);
  }

  static TypedSql truth(boolean value) {
    return new TypedSql(value ? "TRUE" : "FALSE", Kind.BOOLEAN).withLiteral(value ? "1" : "0");
  }

  TypedSql bytes(String hex) {
    return new TypedSql(syntax.bytes(hex), Kind.BYTES).withLiteral(hex);
  }

  /** The constant as a value of the other's kind. Anything but a constant stays as it is. */
  TypedSql like(TypedSql other, TypedSql constant) throws UntranslatableException {
    if (!constant.literal().isPresent()) {
      return constant;
    }
    String text = constant.literal().get();
    Kind<?> kind = other.kind();
    if (kind == Kind.BOOLEAN && text.matches("0?[01]")) {
      return truth(text.endsWith("1"));
    }
    if (other.isNumber() && constant.kind() != Kind.BYTES) {
      return number(text);
    }
    if (constant.kind() != Kind.TEXT) {
      return constant;
    }
    if (!other.members().isEmpty() && !other.members().contains(text)) {
      throw UntranslatableException.of("the label " + MessageText.value(text));
    }
    if (kind == Kind.DATE || kind == Kind.TIME || kind == Kind.WALL_CLOCK || kind == Kind.INSTANT) {
      return new TypedSql(temporal(kind, text), kind);
    }
    return kind == Kind.UUID && text.matches("[-0-9a-f]{36}") ? constant.ofKind(kind) : constant;
  }

  /** Sessions are in UTC, so that is the zone in which a catalog shows an instant. */
  private String temporal(Kind<?> kind, String given) throws UntranslatableException {
    String text = kind == Kind.INSTANT ? given.replaceFirst("\\+00$", "") : given;
    boolean isValid =
        kind == Kind.TIME
            ? text.matches(CLOCK)
            : text.matches(kind == Kind.DATE ? DAY : DAY + "( " + CLOCK + ")?")
                && isOnTheCalendar(text);
    if (!isValid) {
      throw UntranslatableException.of(MessageText.value(given));
    }
    return kind == Kind.INSTANT
        ? syntax.instant(text.contains(" ") ? text : text + " 00:00:00")
        : syntax.string(text);
  }

  private static boolean isOnTheCalendar(String text) {
    try {
      return LocalDate.parse(text.substring(0, 10)).getYear() > 0;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /** A constant in ASCII is folded here, since every server would do the same. */
  String folded(TypedSql value, TextComparison comparison) {
    String text =
        value
            .literal()
            .filter(each -> !comparison.isExact() && each.matches("\\p{ASCII}*"))
            .orElse(null);
    if (text == null) {
      return comparison.folded(value.sql());
    }
    String trimmed = comparison.ignoresTrailingSpaces() ? text.replaceFirst(" +\\z", "") : text;
    return syntax.string(comparison.ignoresCase() ? trimmed.toLowerCase(Locale.ROOT) : trimmed);
  }

  /** What a column takes by default, where that is a constant. */
  TypedSql storedIn(TypedSql column, TypedSql constant) throws UntranslatableException {
    String text = constant.literal().orElse("");
    if (column.kind() == Kind.BYTES && constant.kind() == Kind.TEXT && text.matches("[ -~]*")) {
      return bytes(text.chars().mapToObj(Integer::toHexString).collect(Collectors.joining()));
    }
    if (column.kind() == Kind.TEXT && constant.kind() == Kind.BYTES && column.isUtf8()) {
      // MySQL shows text in hex if it has a character of four bytes.
      byte[] bytes = new BigInteger("01" + text, 16).toByteArray();
      return string(new String(bytes, 1, bytes.length - 1, StandardCharsets.UTF_8));
    }
    boolean isOwnText =
        column.kind() == Kind.JSON
            || column.kind() == Kind.TYPED_TEXT
            || column.kind() == Kind.INTERVAL;
    return isOwnText && constant.kind() == Kind.TEXT
        ? constant.ofKind(column.kind())
        : like(column, constant);
  }
}
