package dev.isochron.mssql;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version of Change Tracking, and the history of the database that counted it. */
final class TrackingPosition {
  private static final String FORMAT = "mssql1:";
  private static final Pattern TEXT = Pattern.compile(FORMAT + "(\\d{1,18}):(.+)", Pattern.DOTALL);

  final long version;

  /** It differs for another database, and for this one after a restore. */
  final String history;

  TrackingPosition(long version, String history) {
    this.version = version;
    this.history = history;
  }

  static TrackingPosition parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw new FaultException(
          "The position "
              + MessageText.value(text)
              + " is not one of SQL Server's Change Tracking.",
          ChangeLog.START_AGAIN);
    }
    return new TrackingPosition(Long.parseLong(parts.group(1)), parts.group(2));
  }

  static boolean isOne(String text) {
    return TEXT.matcher(text).matches();
  }

  /** The server checks neither: it takes any number for a version of its own. */
  void requireLeadsTo(TrackingPosition later) {
    if (!history.equals(later.history)) {
      throw new FaultException(
          "The source is another database than the one whose changes were read, or has been restored or renamed since.",
          "Check the connection. If it is the right one: " + ChangeLog.START_AGAIN);
    }
    if (later.version < version) {
      throw new FaultException(
          "Changes were read up to version "
              + version
              + ", and the source is back at "
              + later.version
              + ". It has been restored, or its Change Tracking was turned off and on.",
          ChangeLog.START_AGAIN);
    }
  }

  @Override
  public String toString() {
    return FORMAT + version + ":" + history;
  }
}
