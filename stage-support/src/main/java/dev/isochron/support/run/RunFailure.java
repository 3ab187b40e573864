package dev.isochron.support.run;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import io.cdap.cdap.api.exception.ErrorCategory;
import io.cdap.cdap.api.exception.ErrorCategory.ErrorCategoryEnum;
import io.cdap.cdap.api.exception.ErrorCodeType;
import io.cdap.cdap.api.exception.ErrorType;
import io.cdap.cdap.api.exception.ProgramFailureException;
import io.cdap.cdap.api.exception.WrappedStageException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the engine's faults into the failures that CDAP sorts by category. */
public final class RunFailure {
  private static final Logger LOG = LoggerFactory.getLogger(RunFailure.class);

  private RunFailure() {}

  /**
   * Logs the failure, since CDAP takes the category from the log and MapReduce reports only that
   * its job failed.
   */
  public static ProgramFailureException report(String stage, FaultException failure) {
    Fault first = failure.faults().get(0);
    Category category = first.category();
    ProgramFailureException.Builder details =
        new ProgramFailureException.Builder()
            .withErrorCategory(categoryOf(category))
            .withErrorType(typeOf(category))
            .withDependency(category == Category.NETWORK || category == Category.DATABASE)
            .withErrorReason(first.problem())
            .withErrorMessage(failure.getMessage());
    first
        .sqlState()
        .ifPresent(state -> details.withErrorCodeType(ErrorCodeType.SQLSTATE).withErrorCode(state));
    ProgramFailureException classified = details.build();
    classified.setStackTrace(failure.getStackTrace());
    if (failure.getCause() != null) {
      // In an entry of its own: as a cause, it would replace our message as the run's headline.
      LOG.info(
          "The driver's exception behind the failure of stage '{}':", stage, failure.getCause());
    }
    LOG.error(
        "Stage '{}' encountered : {}",
        stage,
        failure.getMessage(),
        new WrappedStageException(classified, stage));

    return classified;
  }

  /**
   * A task's failure in a form that reaches the user. Spark's driver could deserialize neither our
   * own exception nor CDAP's.
   */
  public static IOException reportInTask(String stage, FaultException failure) {
    report(stage, failure);
    IOException portable = new IOException(failure.getMessage());
    portable.setStackTrace(failure.getStackTrace());
    return portable;
  }

  private static ErrorCategory categoryOf(Category category) {
    switch (category) {
      case ACCESS:
        return new ErrorCategory(ErrorCategoryEnum.ACCESS);
      case NETWORK:
        return new ErrorCategory(ErrorCategoryEnum.NETWORKING);
      case SETTINGS:
        return new ErrorCategory(ErrorCategoryEnum.PLUGIN, "Configuration");
      case DATA:
        return new ErrorCategory(ErrorCategoryEnum.PLUGIN, "Data");
      case STORAGE:
        return new ErrorCategory(ErrorCategoryEnum.PLUGIN, "Storage");
      default:
        return new ErrorCategory(ErrorCategoryEnum.PLUGIN, "Database");
    }
  }

  private static ErrorType typeOf(Category category) {
    if (category == Category.DATABASE || category == Category.STORAGE) {
      return ErrorType.UNKNOWN;
    }
    return category == Category.NETWORK ? ErrorType.SYSTEM : ErrorType.USER;
  }
}
