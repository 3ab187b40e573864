package dev.isochron.database.connect.driver;

import dev.isochron.fault.Secrets;

/** How a driver spells the parameters after a URL's question mark. */
public enum UrlSyntax {
  /** Percent-encoded, between ampersands. */
  ENCODED("&"),
  /** The same, or between semicolons. */
  ENCODED_WITH_SEMICOLONS("[&;]"),
  /** Between ampersands, with every character standing for itself. */
  PLAIN("&");

  private final String separator;

  UrlSyntax(String separator) {
    this.separator = separator;
  }

  /** A regular expression. */
  String separator() {
    return separator;
  }

  String decode(String text) {
    return this == PLAIN ? text : Secrets.percentDecode(text);
  }
}
