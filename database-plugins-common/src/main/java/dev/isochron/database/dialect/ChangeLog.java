package dev.isochron.database.dialect;

import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * One reader's view of a source's log. It gives only keys; their rows are then read in a snapshot,
 * so a key that comes twice does no harm, and one that is missed does.
 *
 * <p>A round calls {@link #track}, then {@link #beforeSnapshot}, takes its snapshot, calls {@link
 * #read}, stores the new position with the rows, and calls {@link #confirm}. The first round calls
 * {@link #start} in place of the first three. A process can die anywhere in this.
 *
 * <p>A position is text that users keep, so it carries its format's version, and tells its own
 * server from another. Failures are {@link FaultException}s, in the category NETWORK if another try
 * may help.
 */
public interface ChangeLog extends AutoCloseable {
  /** Hears of what committed transactions have changed. It may hear of more. */
  interface Listener {
    /** Column values, as the mappings of the table's columns bind them, in the order of its key. */
    void changed(Table table, Object[] key);

    /** Any of its rows may have changed. The reason completes "because ...". */
    void changedWholly(Table table, String reason);

    /**
     * The rows that had this value in this column may have changed or gone, by a foreign key's
     * action that the log lacks. The reason is for a listener that cannot find them.
     */
    default void cascaded(Table table, String column, Object value, String reason) {
      changedWholly(table, reason);
    }
  }

  /**
   * Has the source keep these tables' changes from now on, whatever it kept under this name before.
   * A snapshot that is taken afterwards shows every change before the position given.
   */
  String start(List<Table> tables);

  /**
   * Has the source keep the changes of just these tables. For one that is new here, the log has
   * every change that a snapshot taken afterwards does not show.
   */
  default void track(List<Table> tables) {}

  /**
   * Text that differs once the table's rows may have changed with no trace in the log, as when it
   * is rewritten or created again. It is asked before the snapshot and after it.
   */
  default String versionOf(Database source, Table table) throws SQLException {
    return "";
  }

  /** Notes how far the log's changes are certain to show in a snapshot taken next. */
  void beforeSnapshot();

  /**
   * Tells of every change since the position that a snapshot taken before this call shows, in
   * memory that does not grow with a transaction. The tables are as they are now, so a change that
   * was logged under another definition counts as a change of the whole table. Gives the position
   * that {@link #beforeSnapshot} noted. If the server no longer has the old position, it fails and
   * names {@link #START_AGAIN}.
   */
  String read(String position, List<Table> tables, Listener listener);

  /**
   * The position that a snapshot shows exactly, where the snapshot's own connection can tell. It is
   * asked before {@link #read}, and stored in place of the one that this or {@link #start} gives.
   */
  default Optional<String> positionIn(Database snapshot) throws SQLException {
    return Optional.empty();
  }

  /** The remedy for a position that is lost. */
  String START_AGAIN = "Copy every row again, with {writeMode=replace}.";

  /** The position is stored, so the source may forget what came before. */
  default void confirm(String position) {}

  /** What the source holds for this reader and what that costs, for the first run to say. */
  Optional<String> holdings();

  /** False for the position of another source, which may be holding something for this reader. */
  boolean isOwn(String position);

  /** Whether the source holds anything for this reader. Empty for a kind that never does. */
  default Optional<Boolean> isHeld() {
    return Optional.empty();
  }

  /** Frees all that the source holds for this reader, if it holds anything. */
  default void release() {}

  /** From any thread. It ends a {@link #read} that is under way. */
  @Override
  void close();
}
