package dev.isochron.database.definition;

import dev.isochron.database.expression.SqlToken;
import dev.isochron.database.expression.TextComparison;
import dev.isochron.database.table.Column;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** What a catalog says of a column, beyond its type. A reader fills it in. */
public final class ColumnDetails {
  private final Column column;
  private List<SqlToken> ownType = Collections.emptyList();
  private List<SqlToken> defaultValue = Collections.emptyList();
  private List<SqlToken> generation = Collections.emptyList();
  private boolean isVirtual;
  private List<SqlToken> onUpdate = Collections.emptyList();
  private List<SqlToken> options = Collections.emptyList();
  @Nullable private Identity identity;
  private String comment = "";
  private List<String> members = Collections.emptyList();
  private TextComparison comparison = TextComparison.EXACT;
  private String collation = "";
  private boolean isPadded;
  private boolean isRequiredByType;
  private boolean hasDefaultOfType;

  ColumnDetails(Column column) {
    this.column = column;
  }

  public Column column() {
    return column;
  }

  public String name() {
    return column.name();
  }

  /** Its type in full, for a server of the same kind. Empty if that is not known. */
  public List<SqlToken> ownType() {
    return ownType;
  }

  public ColumnDetails setOwnType(List<SqlToken> value) {
    ownType = value;
    return this;
  }

  public List<SqlToken> defaultValue() {
    return defaultValue;
  }

  public ColumnDetails setDefaultValue(List<SqlToken> value) {
    defaultValue = value;
    return this;
  }

  /** What a generated column is computed by. */
  public List<SqlToken> generation() {
    return generation;
  }

  public ColumnDetails setGeneration(List<SqlToken> value) {
    generation = value;
    return this;
  }

  /** Whether it is computed when it is read. */
  public boolean isVirtual() {
    return isVirtual;
  }

  public ColumnDetails setVirtual(boolean value) {
    isVirtual = value;
    return this;
  }

  public List<SqlToken> onUpdate() {
    return onUpdate;
  }

  public ColumnDetails setOnUpdate(List<SqlToken> value) {
    onUpdate = value;
    return this;
  }

  /** Such as INVISIBLE, in its own database's words. */
  public List<SqlToken> options() {
    return options;
  }

  public ColumnDetails setOptions(List<SqlToken> value) {
    options = value;
    return this;
  }

  public Optional<Identity> identity() {
    return Optional.ofNullable(identity);
  }

  public ColumnDetails setIdentity(@Nullable Identity value) {
    identity = value;
    return this;
  }

  public String comment() {
    return comment;
  }

  public ColumnDetails setComment(String value) {
    comment = value;
    return this;
  }

  /** The labels of an enum, in order. */
  public List<String> members() {
    return members;
  }

  public ColumnDetails setMembers(List<String> value) {
    members = value;
    return this;
  }

  public TextComparison comparison() {
    return comparison;
  }

  public ColumnDetails setComparison(TextComparison value) {
    comparison = value;
    return this;
  }

  /** Empty unless it has one that another kind of server lacks. */
  public String collation() {
    return collation;
  }

  public ColumnDetails setCollation(String value) {
    collation = value;
    return this;
  }

  /** Whether it is a CHAR, whose trailing spaces mean nothing. */
  public boolean isPadded() {
    return isPadded;
  }

  public ColumnDetails setPadded(boolean value) {
    isPadded = value;
    return this;
  }

  /** Whether its domain refuses NULL. */
  public boolean isRequiredByType() {
    return isRequiredByType;
  }

  public ColumnDetails setRequiredByType(boolean value) {
    isRequiredByType = value;
    return this;
  }

  /** Whether its default is that of its domain. */
  public boolean hasDefaultOfType() {
    return hasDefaultOfType;
  }

  public ColumnDetails setHasDefaultOfType(boolean value) {
    hasDefaultOfType = value;
    return this;
  }
}
