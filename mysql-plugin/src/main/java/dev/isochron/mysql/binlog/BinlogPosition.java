package dev.isochron.mysql.binlog;

import dev.isochron.database.dialect.ChangeLog;
import dev.isochron.fault.FaultException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where the next round starts to read: between two transactions of one server's log. */
final class BinlogPosition {
  /** In place of a file's time, until the server has sent it. */
  static final long UNSEEN = -1;

  private static final String FORMAT = "binlog-1";
  private static final Pattern TEXT =
      Pattern.compile(
          FORMAT
              + " (\\S+) (\\d{1,18}:\\d{1,18}) (\\d{1,18})"
              + " \\[((?:[\\w-]+@\\d{1,18}:\\d{1,18},?)*+)] (.+)");

  final String server;
  final String baseName;
  final BinlogPlace place;

  /** When the place's file was begun, which tells it from its namesake after a reset. */
  final long fileTime;

  /**
   * Where each XA transaction starts that is prepared here. Its rows are there, not at its commit.
   */
  final Map<String, BinlogPlace> prepared;

  BinlogPosition(
      String server,
      String baseName,
      BinlogPlace place,
      long fileTime,
      Map<String, BinlogPlace> prepared) {
    this.server = server;
    this.baseName = baseName;
    this.place = place;
    this.fileTime = fileTime;
    this.prepared = prepared;
  }

  /** A place of which nothing more is known. */
  static BinlogPosition unseen(String server, String baseName, BinlogPlace place) {
    return new BinlogPosition(server, baseName, place, UNSEEN, Collections.emptyMap());
  }

  static BinlogPosition parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw lost("it is not one that this release keeps for MySQL or MariaDB");
    }
    Map<String, BinlogPlace> prepared = new TreeMap<>();
    for (String entry : parts.group(4).split(",", -1)) {
      int at = entry.indexOf('@');
      if (at > 0) {
        prepared.put(entry.substring(0, at), BinlogPlace.parse(entry.substring(at + 1)));
      }
    }
    return new BinlogPosition(
        parts.group(1),
        parts.group(5),
        BinlogPlace.parse(parts.group(2)),
        Long.parseLong(parts.group(3)),
        prepared);
  }

  static boolean isOne(String text) {
    return TEXT.matcher(text).matches();
  }

  static FaultException lost(String reason) {
    return new FaultException(
        "The source's changes cannot be read from the stored position: " + reason + ".",
        ChangeLog.START_AGAIN);
  }

  /** The same length for any XID, as the log spells it. */
  static String nameOfXid(String xid) {
    return UUID.nameUUIDFromBytes(xid.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8))
        .toString();
  }

  @Override
  public String toString() {
    String transactions =
        prepared.entrySet().stream()
            .map(entry -> entry.getKey() + "@" + entry.getValue())
            .collect(Collectors.joining(",", "[", "]"));
    return String.join(
        " ", FORMAT, server, place.toString(), Long.toString(fileTime), transactions, baseName);
  }
}
