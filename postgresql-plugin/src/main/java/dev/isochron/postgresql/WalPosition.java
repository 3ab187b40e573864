package dev.isochron.postgresql;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.fault.FaultException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in one server's log, as {@code postgresql-1:7412345678901234567:0/16B3748}: the format's
 * version, the server's system identifier, and the LSN from which commits are still to be read.
 */
final class WalPosition {
  private static final String PREFIX = "postgresql-1:";
  private static final Pattern FORM =
      Pattern.compile(PREFIX + "(\\d{1,20}):([0-9A-F]{1,8}/[0-9A-F]{1,8})");

  private final String system;
  private final long lsn;

  WalPosition(String system, long lsn) {
    this.system = system;
    this.lsn = lsn;
  }

  static WalPosition parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new FaultException(
          "The stored position is not one of PostgreSQL's, or is from a later release of Isochron.",
          ChangeLog.START_AGAIN);
    }
    return new WalPosition(parts.group(1), lsnOf(parts.group(2)));
  }

  static boolean isOf(String system, String text) {
    return text.startsWith(PREFIX + system + ":");
  }

  static long lsnOf(String text) {
    String[] halves = text.split("/", 2);
    return (Long.parseLong(halves[0], 16) << 32) | Long.parseLong(halves[1], 16);
  }

  static String textOf(long lsn) {
    return String.format(Locale.ROOT, "%X/%X", lsn >>> 32, lsn & 0xFFFFFFFFL);
  }

  /** The reason completes "because ...", and "it" is the source. */
  static FaultException lost(String reason) {
    return new FaultException(
        "The source no longer has the changes since the last run, because " + reason + ".",
        ChangeLog.START_AGAIN);
  }

  String system() {
    return system;
  }

  long lsn() {
    return lsn;
  }

  @Override
  public String toString() {
    return PREFIX + system + ":" + textOf(lsn);
  }
}
