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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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

  /** Some drivers chain one exception for each row of a batch. */
  private static final int MOST_EXCEPTIONS = 16;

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
    // Longest first, so that a secret inside another leaves no remainder.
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

  /**
   * A copy of a driver's exception that is safe to log: its chain of causes with their class names,
   * SQLSTATEs and stack traces, and no secret in any message. It is made of JDK classes, so any JVM
   * can deserialize it and it keeps no driver loaded. Next exceptions become suppressed ones, which
   * loggers print.
   */
  public Throwable redact(Throwable failure) {
    return copy(failure, text -> MessageText.message(hide(text, secrets)), new ArrayList<>());
  }

  /**
   * The same with no message at all, for SQL that holds a secret of which the server may quote any
   * part.
   */
  public static Throwable withoutMessages(Throwable failure) {
    return copy(failure, text -> "(message withheld)", new ArrayList<>());
  }

  private static Throwable copy(
      Throwable failure, UnaryOperator<String> redaction, List<Throwable> seen) {
    seen.add(failure);
    SQLException sql = failure instanceof SQLException ? (SQLException) failure : null;
    SQLException next = sql == null ? null : sql.getNextException();
    String text = failure.getClass().getName();
    if (sql != null) {
      text += " (SQLSTATE " + sql.getSQLState() + ", code " + sql.getErrorCode() + ")";
    }
    // A batch's own message repeats the next exception's, after the statement with its rows'
    // values.
    if (failure.getMessage() != null
        && !(failure instanceof BatchUpdateException && next != null)) {
      text += ": " + redaction.apply(failure.getMessage());
    }
    Throwable copy =
        sql == null
            ? new Exception(text)
            : new SQLException(text, sql.getSQLState(), sql.getErrorCode());
    copy.setStackTrace(failure.getStackTrace());
    Predicate<Throwable> isNew = other -> seen.size() < MOST_EXCEPTIONS && !seen.contains(other);
    Throwable cause = failure.getCause();
    if (cause != null && isNew.test(cause)) {
      copy.initCause(copy(cause, redaction, seen));
    }
    if (next != null && isNew.test(next)) {
      copy.addSuppressed(copy(next, redaction, seen));
    }
    return copy;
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
