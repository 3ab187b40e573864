package dev.isochron.database.definition;

import dev.isochron.database.expression.SqlToken;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** An index, or the primary key or unique constraint that it serves. A reader fills it in. */
public final class IndexDefinition {
  public static final String ORDERED = "btree";

  private final String name;
  private final List<IndexPart> parts = new ArrayList<>();
  private String method = ORDERED;
  private boolean isPrimary;
  private boolean isUnique;
  private boolean isConstraint;
  private boolean isDeferrable;
  private List<SqlToken> condition = Collections.emptyList();
  private List<SqlToken> ownSql = Collections.emptyList();
  private final List<String> extras = new ArrayList<>();
  private boolean standsForCollation;
  private String comment = "";

  public IndexDefinition(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public List<IndexPart> parts() {
    return parts;
  }

  /** In lower case: {@link #ORDERED}, or such as "fulltext" or "gin". */
  public String method() {
    return method;
  }

  public IndexDefinition setMethod(String value) {
    method = value;
    return this;
  }

  public boolean isPrimary() {
    return isPrimary;
  }

  public IndexDefinition setPrimary(boolean value) {
    isPrimary = value;
    return this;
  }

  public boolean isUnique() {
    return isUnique;
  }

  public IndexDefinition setUnique(boolean value) {
    isUnique = value;
    return this;
  }

  /** Whether it was declared as a constraint, where a database tells the two apart. */
  public boolean isConstraint() {
    return isConstraint;
  }

  public IndexDefinition setConstraint(boolean value) {
    isConstraint = value;
    return this;
  }

  public boolean isDeferrable() {
    return isDeferrable;
  }

  public IndexDefinition setDeferrable(boolean value) {
    isDeferrable = value;
    return this;
  }

  /** Which rows a partial index has. */
  public List<SqlToken> condition() {
    return condition;
  }

  public IndexDefinition setCondition(List<SqlToken> value) {
    condition = value;
    return this;
  }

  /** What follows its name, for a server of the same kind. */
  public List<SqlToken> ownSql() {
    return ownSql;
  }

  public IndexDefinition setOwnSql(List<SqlToken> value) {
    ownSql = value;
    return this;
  }

  /** What only {@link #ownSql} has, each as a phrase. */
  public List<String> extras() {
    return extras;
  }

  /** Whether a copy made it, to do what the source's collation did for another index. */
  public boolean standsForCollation() {
    return standsForCollation;
  }

  public IndexDefinition setStandsForCollation(boolean value) {
    standsForCollation = value;
    return this;
  }

  public String comment() {
    return comment;
  }

  public IndexDefinition setComment(String value) {
    comment = value;
    return this;
  }

  /** The names of those parts that are columns. */
  public List<String> columns() {
    return parts.stream()
        .map(IndexPart::column)
        .filter(Optional::isPresent)
        .map(Optional::get)
        .collect(Collectors.toList());
  }

  /** Whether it is an ordinary index of whole columns, in every row. */
  public boolean isPlain() {
    return method.equals(ORDERED)
        && condition.isEmpty()
        && parts.stream().allMatch(part -> part.column().isPresent() && part.prefix() == 0);
  }
}
