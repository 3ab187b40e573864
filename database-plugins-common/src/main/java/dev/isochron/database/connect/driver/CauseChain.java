package dev.isochron.database.connect.driver;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** An exception with its causes and next exceptions, any of which may hold the real reason. */
public final class CauseChain {
  private final List<Throwable> all = new ArrayList<>();

  private CauseChain() {}

  public static CauseChain of(Throwable failure) {
    CauseChain causes = new CauseChain();
    causes.add(failure);
    return causes;
  }

  private void add(@Nullable Throwable failure) {
    // Some drivers chain one failure for each row of a batch.
    if (failure == null || all.size() >= 32 || all.contains(failure)) {
      return;
    }
    all.add(failure);
    add(failure.getCause());
    if (failure instanceof SQLException) {
      add(((SQLException) failure).getNextException());
    }
  }

  public boolean hasType(Class<?>... types) {
    return all.stream()
        .anyMatch(cause -> Stream.of(types).anyMatch(type -> type.isInstance(cause)));
  }

  public boolean hasCode(int... vendorCodes) {
    return sqlFailures()
        .anyMatch(
            cause -> IntStream.of(vendorCodes).anyMatch(code -> code == cause.getErrorCode()));
  }

  /** Each is a whole SQLSTATE, or its class. */
  public boolean hasState(String... states) {
    return sqlFailures()
        .map(cause -> String.valueOf(cause.getSQLState()))
        .anyMatch(state -> Stream.of(states).anyMatch(state::startsWith));
  }

  public boolean hasMessage(Pattern part) {
    return all.stream().anyMatch(cause -> part.matcher(String.valueOf(cause.getMessage())).find());
  }

  private Stream<SQLException> sqlFailures() {
    return all.stream().filter(SQLException.class::isInstance).map(SQLException.class::cast);
  }
}
