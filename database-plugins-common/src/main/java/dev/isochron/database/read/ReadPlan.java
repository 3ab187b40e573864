package dev.isochron.database.read;

import dev.isochron.database.dialect.Database;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** A checked read, with all that its tasks need. */
public final class ReadPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  final QueryTemplate query;
  final ResultLayout layout;
  @Nullable final SplitKey splitKey;
  final int fetchSize;
  final ValueRules rules;

  ReadPlan(
      QueryTemplate query,
      ResultLayout layout,
      @Nullable SplitKey splitKey,
      int fetchSize,
      ValueRules rules) {
    this.query = query;
    this.layout = layout;
    this.splitKey = splitKey;
    this.fetchSize = fetchSize;
    this.rules = rules;
  }

  public Schema schema() {
    return layout.schema;
  }

  /** The schema of the rows that go to the error output: the same names, all nullable strings. */
  public static Schema errorSchema(Schema schema) {
    Schema text = Schema.nullableOf(Schema.of(Schema.Type.STRING));
    return Schema.recordOf(
        "invalidRow",
        schema.getFields().stream()
            .map(field -> Schema.Field.of(field.getName(), text))
            .collect(Collectors.toList()));
  }

  /** Splits that together read each row once. This runs the bounding query, if there is one. */
  public List<Split> splits(Database database) {
    return splitKey == null ? Collections.singletonList(Split.WHOLE) : splitKey.splits(database);
  }
}
