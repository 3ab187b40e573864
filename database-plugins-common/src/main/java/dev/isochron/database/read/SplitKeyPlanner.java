package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.fault.Fault;
import dev.isochron.database.fault.FaultException;
import dev.isochron.database.fault.PropertyNames;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.Names;
import dev.isochron.database.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import javax.annotation.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what a read is split on, and checks splitBy and boundingQuery. Null is no splitting. */
final class SplitKeyPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(SplitKeyPlanner.class);

  private final Database database;
  private final ReadSpec spec;

  SplitKeyPlanner(Database database, ReadSpec spec) {
    this.database = database;
    this.spec = spec;
  }

  /** The query itself if it says where conditions go; otherwise a filter around it. */
  static QueryTemplate splittable(QueryTemplate query) {
    return query.conditionCount() > 0 ? query : QueryTemplate.select("*", query.asSubquery());
  }

  @Nullable
  SplitKey forTable(Table table, QueryTemplate query, String quotedTable) {
    String key;
    if (spec.splitBy != null) {
      key = columnOrExpression(spec.splitBy, table.columnNames());
    } else if (!table.key().isEmpty()) {
      key = database.identifiers().quote(table.key().get(0));
    } else {
      return withoutKey();
    }
    return plan(query, key, key, quotedTable);
  }

  @Nullable
  SplitKey forQuery(QueryTemplate query, List<String> labels) {
    if (spec.splitBy == null) {
      return withoutKey();
    }
    // Seen from outside the query, o.id is just id.
    String outer =
        columnOrExpression(spec.splitBy.replaceFirst("^\\w+\\.(?=[^.\\s]+$)", ""), labels);
    boolean isPlainName = spec.splitBy.matches("[A-Za-z_]\\w*");
    String inner =
        query.conditionCount() == 0 || (!isPlainName && labels.contains(spec.splitBy))
            ? outer
            : database.dialect().lexer().escapeQuestionMarks(spec.splitBy);
    return plan(splittable(query), inner, outer, query.asSubquery());
  }

  @Nullable
  private SplitKey withoutKey() {
    if (spec.numSplits > 1) {
      throw new FaultException(
          Fault.of(
              "There is no key to make " + spec.numSplits + " splits on.",
              "Set splitBy to a number, date or time column, or set numSplits to 1.",
              PropertyNames.SPLIT_BY));
    }
    if (spec.boundingQuery != null) {
      LOG.warn("boundingQuery has no effect without splitBy.");
    }
    return null;
  }

  private String columnOrExpression(String text, List<String> names) {
    OptionalInt index = Names.find(text, names);
    return index.isPresent()
        ? database.identifiers().quote(names.get(index.getAsInt()))
        : database.dialect().lexer().escapeQuestionMarks(text);
  }

  @Nullable
  private SplitKey plan(QueryTemplate query, String key, String outerKey, String from) {
    if (spec.numSplits == 1 && spec.boundingQuery == null) {
      return null;
    }
    describe(query.with("(" + key + ") IS NULL"), "Correct splitBy.", PropertyNames.SPLIT_BY);
    if (spec.boundingQuery != null) {
      return new SplitKey(key, checkedBoundingQuery(spec.boundingQuery), true, spec.numSplits);
    }
    Column type =
        describe(
                "SELECT " + outerKey + " FROM " + from,
                "Split on a column that the query returns, or set boundingQuery.",
                PropertyNames.SPLIT_BY)
            .get(0)
            .column;
    if (!database.dialect().types().map(type).filter(m -> KeyLine.has(m.kind())).isPresent()) {
      LOG.warn("A key of type {} cannot be divided, so there is one split.", type.declaration());
      return null;
    }
    String bounds = "SELECT MIN(" + outerKey + "), MAX(" + outerKey + ") FROM " + from;
    return new SplitKey(key, bounds, false, spec.numSplits);
  }

  private String checkedBoundingQuery(String text) {
    String property = PropertyNames.BOUNDING_QUERY;
    String remedy = "Return the least and the greatest key, as in SELECT MIN(id), MAX(id) FROM t.";
    String sql = QueryTemplate.parse(text, database.dialect().lexer(), property).whole();
    if (describe(sql, remedy, property).size() < 2) {
      throw new FaultException(Fault.of("boundingQuery returns one column.", remedy, property));
    }
    return sql;
  }

  private List<ResultColumn> describe(String sql, String remedy, String property) {
    try {
      return ResultColumn.describe(database, sql);
    } catch (SQLException e) {
      throw database.failure("The database refused " + property, e, remedy, property);
    }
  }
}
