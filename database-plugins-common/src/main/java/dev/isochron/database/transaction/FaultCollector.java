package dev.isochron.database.transaction;

import dev.isochron.database.dialect.Database;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Gathers the faults of checks that do not depend on each other, to report them all at once. */
public final class FaultCollector {
  private final Database database;
  private final Map<String, Fault> faults = new LinkedHashMap<>();

  public FaultCollector(Database database) {
    this.database = database;
  }

  /** Empty if the step failed, or gave null. */
  public <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return Optional.ofNullable(step.get());
    } catch (FaultException e) {
      note(e);
      return Optional.empty();
    }
  }

  public void check(Runnable step) {
    try {
      step.run();
    } catch (FaultException e) {
      note(e);
    }
  }

  public void add(Fault fault) {
    faults.putIfAbsent(fault.problem(), fault);
  }

  public void throwIfAny() {
    FaultException.throwIfAny(new ArrayList<>(faults.values()));
  }

  private void note(FaultException failure) {
    failure.faults().forEach(this::add);
    try {
      // PostgreSQL takes no more statements in a transaction after one has failed.
      database.session().rollback();
    } catch (SQLException lost) {
      throwIfAny();
    }
  }
}
