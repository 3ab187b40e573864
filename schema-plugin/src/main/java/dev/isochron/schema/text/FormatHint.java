package dev.isochron.schema.text;

/** A convention that a value can reveal. Each date separator has its own, since they can differ. */
enum FormatHint {
  DAY_SLASH_MONTH,
  MONTH_SLASH_DAY,
  DAY_DASH_MONTH,
  MONTH_DASH_DAY,
  DAY_DOT_MONTH,
  MONTH_DOT_DAY,
  DECIMAL_POINT,
  DECIMAL_COMMA,

  /** A whole number's column has a value such as 1,234, which is whole in one reading only. */
  GROUPED_WHOLE_NUMBERS;

  /** For a date that begins with a day and a month in digits. */
  static FormatHint ofDate(String text, boolean hasDayFirst) {
    switch (separatorOf(text)) {
      case '/':
        return hasDayFirst ? DAY_SLASH_MONTH : MONTH_SLASH_DAY;
      case '-':
        return hasDayFirst ? DAY_DASH_MONTH : MONTH_DASH_DAY;
      default:
        return hasDayFirst ? DAY_DOT_MONTH : MONTH_DOT_DAY;
    }
  }

  /** What follows the date's first number. */
  static char separatorOf(String date) {
    int at = 1;
    while (!Character.isDigit(date.charAt(at - 1)) || Character.isDigit(date.charAt(at))) {
      at++;
    }
    return date.charAt(at);
  }
}
