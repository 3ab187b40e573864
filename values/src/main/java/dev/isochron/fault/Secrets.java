package dev.isochron.fault;

import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secrets of one connection, and their removal from a driver's messages. */
public final class Secrets {
  private static final String SECRET_NAME =
      "(?:passw|passphrase|pwd|secret|token|credential|authorization|auth\\.user\\.info|(?:private|pvt|api|access)[_-]?key)";
  private static final Pattern NAME = Pattern.compile(SECRET_NAME, Pattern.CASE_INSENSITIVE);
  private static final Pattern IN_URL =
      Pattern.compile(
          SECRET_NAME
              + "\\w*\\s*=\\s*(?:\\{((?:[^}]|}})+)}|([^;&]+))" // name={value} and name=value
              + "|//[^/:@?;]*:([^?;]+)@" // //user:password@host
              + "|:[^/:@]+/([^/@][^@]*)@", // :user/password@host
          Pattern.CASE_INSENSITIVE);

  private final List<String> secrets = new ArrayList<>();

  public Secrets(String url, Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (NAME.matcher(name).find()) {
            secrets.add(value);
          }
        });
    Matcher found = IN_URL.matcher(url);
    while (found.find()) {
      for (int group = 1; group <= found.groupCount(); group++) {
        if (found.group(group) != null) {
          secrets.add(found.group(group));
          secrets.add(percentDecode(found.group(group)));
        }
      }
    }
  }

  /** The text, with stars in place of each of these secrets. */
  public static String hide(String text, List<String> secrets) {
    List<String> ordered = new ArrayList<>(secrets);
    ordered.removeIf(String::isEmpty);
    // Longest first, so that a secret inside another leaves no rest.
    ordered.sort(Comparator.comparingInt(String::length).reversed());
    String hidden = text;
    for (String secret : ordered) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }

  /** Whether the name is a secret's, or the value is a URL or a list that holds one. */
  public static boolean appearIn(String name, String value) {
    return NAME.matcher(name).find() || IN_URL.matcher(value).find();
  }

  /** The exception's message as one sentence, with no secret in it. */
  public String explain(Exception failure) {
    Throwable source = failure;
    if (failure instanceof BatchUpdateException
        && ((SQLException) failure).getNextException() != null) {
      source = ((SQLException) failure).getNextException();
    }
    Throwable root = source;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String message = source.getMessage() == null ? source.toString() : source.getMessage();
    if (root instanceof IOException) {
      // "The connection attempt failed" does not say that the host is unknown.
      message += " (" + root + ")";
    }
    return MessageText.message(hide(message, secrets));
  }

  /**
   * Reads part of a URL as drivers do. Text that is not valid percent-encoding stands for itself.
   */
  public static String percentDecode(String text) {
    try {
      return URLDecoder.decode(text, "UTF-8");
    } catch (IllegalArgumentException | UnsupportedEncodingException e) {
      return text;
    }
  }
}
