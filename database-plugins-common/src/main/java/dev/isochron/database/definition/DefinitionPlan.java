package dev.isochron.database.definition;

import java.util.Collections;
import java.util.List;

/** The tables that a copy creates, and what they do not get from their sources. */
public final class DefinitionPlan {
  private final List<NewTable> newTables;
  private final List<LeftBehind> leftBehind;

  DefinitionPlan(List<NewTable> newTables, List<LeftBehind> leftBehind) {
    this.newTables = Collections.unmodifiableList(newTables);
    this.leftBehind = Collections.unmodifiableList(leftBehind);
  }

  /** One for each mapping that has a working name, in their order. */
  public List<NewTable> newTables() {
    return newTables;
  }

  public List<LeftBehind> leftBehind() {
    return leftBehind;
  }
}
