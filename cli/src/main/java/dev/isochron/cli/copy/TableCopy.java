package dev.isochron.cli.copy;

import dev.isochron.database.table.Table;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.List;

/**
 * The copy of one table, as far as it can be planned without changing anything.
 *
 * @param target the table's name as a stage takes it, or a dataset's
 * @param key the columns that find a row, by their names in the source
 * @param creation the statements that make a missing target, each harmless the second time where
 *     that can be; else empty
 * @param identity tells this copy from all others, and holds no secret
 */
public record TableCopy(
    Table source,
    String target,
    Schema schema,
    List<String> key,
    List<String> creation,
    String identity) {
  public String sourceName() {
    return TableChoice.typed(source);
  }
}
