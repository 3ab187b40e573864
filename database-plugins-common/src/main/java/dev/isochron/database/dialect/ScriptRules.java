package dev.isochron.database.dialect;

import dev.isochron.database.sql.SqlLexer;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * How a database takes an action's SQL. Where it can, it gets all of it, since only its own parser
 * knows where a procedure's body ends.
 */
public interface ScriptRules {
  /** What the driver needs in order to send several statements at once. */
  default Map<String, String> driverProperties() {
    return Collections.emptyMap();
  }

  /** The pieces to send one after another. */
  default List<String> pieces(String script) {
    return Collections.singletonList(script);
  }

  /** Not every driver can be asked for a result after the first. */
  default boolean mayHaveSeveralResults(String piece) {
    return piece.contains(";");
  }

  static ScriptRules oneStatementAtATime(SqlLexer lexer) {
    return new ScriptRules() {
      @Override
      public List<String> pieces(String script) {
        return lexer.statements(script);
      }
    };
  }
}
