package dev.isochron.database.staging;

import dev.isochron.database.ddl.OwnTableRules;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.table.TableName;
import java.io.Serializable;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * The names of one load's staging tables. A name holds the version of their layout, the time at
 * which the load was planned, a random part, and a letter for the table's role.
 *
 * <p>A group of loads has an area in each schema that it uses, all with one id. Each member has an
 * area too, whose id ends in its number, and which shares the group's ledger.
 */
public final class StagingArea implements Serializable {
  private static final String PREFIX = "isochron_v1_";
  private static final int TIME_DIGITS = 7;
  private static final int RANDOM_DIGITS = 9;
  private static final int MEMBER_DIGITS = 4;
  private static final Pattern LEASE_NAME =
      Pattern.compile("(" + PREFIX + "[0-9a-z]{" + (TIME_DIGITS + RANDOM_DIGITS) + "})_([lg])");
  private static final SecureRandom RANDOM = new SecureRandom();

  /**
   * The names without the role's letter. With that letter, a name has 30 characters, which is
   * Oracle's old limit.
   */
  private final TableName stem;

  private final boolean isGroup;

  /** For a member of a group: the area that has the ledger. */
  @Nullable private final StagingArea home;

  private StagingArea(TableName stem, boolean isGroup, @Nullable StagingArea home) {
    this.stem = stem;
    this.isGroup = isGroup;
    this.home = home;
  }

  /** New names, in the schema of this table. */
  public static StagingArea beside(TableName table) {
    return new StagingArea(
        table.sibling(
            PREFIX
                + digits(Instant.now().getEpochSecond(), TIME_DIGITS)
                + digits(RANDOM.nextLong() >>> 1, RANDOM_DIGITS)),
        false,
        null);
  }

  /** New names for a group, in no schema until {@link #in} gives one. */
  public static StagingArea forGroup() {
    return new StagingArea(beside(TableName.of("")).numbered(0), true, null);
  }

  /** The same group's area in the schema of this table. */
  public StagingArea in(TableName table) {
    return new StagingArea(table.sibling(id()), true, null);
  }

  /** The area of one of this group's loads, in the schema of this table. Numbers start at 1. */
  public StagingArea member(int number, TableName table) {
    return new StagingArea(in(table).numbered(number), false, this);
  }

  private TableName numbered(int number) {
    return stem.sibling(groupPrefix() + digits(number, MEMBER_DIGITS));
  }

  private String groupPrefix() {
    return id().substring(0, id().length() - MEMBER_DIGITS);
  }

  /** Zero unless it is a member's. */
  int memberNumber() {
    return home == null
        ? 0
        : Integer.parseInt(id().substring(groupPrefix().length()), Character.MAX_RADIX);
  }

  boolean isGroup() {
    return isGroup;
  }

  /** Whether a table of this name belongs to a load. */
  public static boolean isStagingName(String table) {
    return table.startsWith(PREFIX);
  }

  private static String digits(long number, int count) {
    String text = "0000000000" + Long.toString(number, Character.MAX_RADIX);
    return text.substring(text.length() - count);
  }

  /** The staged rows. */
  public TableName rows() {
    return table('r');
  }

  /** The staged rejects. */
  public TableName rejects() {
    return table('x');
  }

  /** A new table, until it is renamed. */
  public TableName working() {
    return table('w');
  }

  /** What the group's working tables in this schema are to be called. */
  TableName manifest() {
    return table('m');
  }

  /** What each committed task attempt staged. */
  TableName ledger() {
    return home == null ? table('t') : home.ledger();
  }

  /** The load's last sign of life, and its outcome. It is created first and dropped last. */
  TableName lease() {
    return table(isGroup ? 'g' : 'l');
  }

  private TableName table(char role) {
    return stem.sibling(stem.table() + "_" + role);
  }

  String id() {
    return stem.table();
  }

  Instant plannedAt() {
    String time = id().substring(PREFIX.length(), PREFIX.length() + TIME_DIGITS);
    return Instant.ofEpochSecond(Long.parseLong(time, Character.MAX_RADIX));
  }

  /** Those of its tables that exist, in the order in which to drop them. */
  List<TableName> existing(Database database) throws SQLException {
    List<String> found =
        rulesOf(database).tablesLike(database.connection(), stem.sibling(id() + "%"));
    return Stream.of(rows(), rejects(), ledger(), lease())
        .filter(table -> found.contains(table.table()))
        .collect(Collectors.toList());
  }

  /** The tables of a group and its members in this schema. */
  List<TableName> existingOfGroup(Database database) throws SQLException {
    Pattern own = Pattern.compile(groupPrefix() + "[0-9a-z]{" + MEMBER_DIGITS + "}_[rxwtmg]");
    return rulesOf(database)
        .tablesLike(database.connection(), stem.sibling(groupPrefix() + "%"))
        .stream()
        .filter(name -> own.matcher(name).matches())
        .map(stem::sibling)
        .collect(Collectors.toList());
  }

  /** The areas of other loads in the same schema, whether they live or not. */
  List<StagingArea> neighbours(Database database) throws SQLException {
    return rulesOf(database).tablesLike(database.connection(), stem.sibling(PREFIX + "%")).stream()
        .map(LEASE_NAME::matcher)
        .filter(name -> name.matches() && !name.group(1).equals(id()))
        .map(name -> new StagingArea(stem.sibling(name.group(1)), name.group(2).equals("g"), null))
        .collect(Collectors.toList());
  }

  /**
   * Call it before a connection first uses the tables. It rolls back the connection's transaction.
   */
  public void prepare(Database database) throws SQLException {
    database.session().rollback();
    rulesOf(database).beforeStaging(database.connection());
  }

  /** For a database that a staged load was planned on. */
  public static StagingRules rulesOf(Database database) {
    return database.dialect().staging().orElseThrow(IllegalStateException::new);
  }

  static OwnTableRules bookkeepingRulesOf(Database database) {
    return rulesOf(database).forBookkeeping(database.dialect().ownTables());
  }

  @Override
  public String toString() {
    return isGroup ? stem.sibling(groupPrefix()) + "*" : stem + "_*";
  }
}
