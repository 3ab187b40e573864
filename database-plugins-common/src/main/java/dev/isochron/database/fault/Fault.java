package dev.isochron.database.fault;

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

  private Fault(String problem, String remedy, List<String> properties, @Nullable String field) {
    this.problem = problem;
    this.remedy = remedy;
    this.properties = properties;
    this.field = field;
  }

  /** The problem and the remedy are whole sentences. */
  public static Fault of(String problem, String remedy, String... properties) {
    return new Fault(problem, remedy, Arrays.asList(properties), null);
  }

  public static Fault ofField(String problem, String remedy, String field) {
    return new Fault(problem, remedy, Collections.emptyList(), field);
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
