package dev.isochron.database.write.group;

import dev.isochron.database.definition.ForeignKey;
import dev.isochron.database.sql.Identifiers;
import java.io.Serializable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A foreign key, with the places in the group of the table that has it and the one it refers to.
 */
final class Reference implements Serializable {
  /** The place of a table that is not in the group. */
  static final int OUTSIDE = -1;

  final ForeignKey key;
  final int child;
  final int parent;

  Reference(ForeignKey key, int child, int parent) {
    this.key = key;
    this.child = child;
    this.parent = parent;
  }

  boolean changesRows() {
    return key.onDelete().changesRows() || key.onUpdate().changesRows();
  }

  /** The condition that a row of the first table refers to one of the second, by quoted names. */
  String match(Identifiers names, String childName, String parentName) {
    return IntStream.range(0, key.columns().size())
        .mapToObj(
            i ->
                childName
                    + "."
                    + names.quote(key.columns().get(i))
                    + " = "
                    + parentName
                    + "."
                    + names.quote(key.referencedColumns().get(i)))
        .collect(Collectors.joining(" AND "));
  }
}
