package dev.isochron.fault;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** What is wrong, how to mend it, and the properties or the field to look at. */
public final class Fault implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String remedy;
  private final List<String> properties;
  @Nullable private final String field;
  private final Category category;
  @Nullable private final String sqlState;

  private Fault(
      String problem,
      String remedy,
      List<String> properties,
      @Nullable String field,
      Category category,
      @Nullable String sqlState) {
    this.problem = problem;
    this.remedy = remedy;
    this.properties = properties;
    this.field = field;
    this.category = category;
    this.sqlState = sqlState;
  }

  /** The problem and the remedy are whole sentences. */
  public static Fault of(String problem, String remedy, String... properties) {
    Category category = properties.length > 0 ? Category.SETTINGS : Category.DATABASE;
    return new Fault(problem, remedy, Arrays.asList(properties), null, category, null);
  }

  public static Fault ofField(String problem, String remedy, String field) {
    return new Fault(problem, remedy, Collections.emptyList(), field, Category.SETTINGS, null);
  }

  public Fault in(Category other) {
    return new Fault(problem, remedy, properties, field, other, sqlState);
  }

  public Fault withSqlState(@Nullable String state) {
    return new Fault(problem, remedy, properties, field, category, state);
  }

  /** Adds a sentence to the problem. */
  public Fault adding(String sentence) {
    return new Fault(problem + " " + sentence, remedy, properties, field, category, sqlState);
  }

  public Category category() {
    return category;
  }

  public Optional<String> sqlState() {
    return Optional.ofNullable(sqlState);
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  public List<String> properties() {
    return properties;
  }

  public Optional<String> field() {
    return Optional.ofNullable(field);
  }

  @Override
  public String toString() {
    return problem + " " + remedy;
  }
}
