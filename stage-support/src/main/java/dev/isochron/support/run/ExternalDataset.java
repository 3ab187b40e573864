package dev.isochron.support.run;

import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.dataset.DatasetProperties;
import io.cdap.cdap.api.dataset.InstanceConflictException;
import io.cdap.cdap.etl.api.batch.BatchContext;

/** What CDAP needs a stage with a format of its own to name as its input or output. */
public final class ExternalDataset {
  private ExternalDataset() {}

  /**
   * Creates it empty, and gives its name. If CDAP created it, it would store the job's
   * configuration there, with the password.
   */
  public static String create(BatchContext context, String name) throws DatasetManagementException {
    try {
      if (!context.datasetExists(name)) {
        context.createDataset(name, "externalDataset", DatasetProperties.EMPTY);
      }
      return name;
    } catch (InstanceConflictException createdByAnotherRun) {
      return name;
    }
  }
}
