package dev.isochron.support.run;

import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.dataset.DatasetManager;
import io.cdap.cdap.api.dataset.DatasetProperties;
import io.cdap.cdap.api.dataset.InstanceConflictException;
import io.cdap.cdap.etl.api.batch.BatchContext;

/** What CDAP needs a stage with a format of its own to name as its input or output. */
public final class ExternalDataset {
  private static final String TYPE = "externalDataset";

  private ExternalDataset() {}

  /**
   * Creates it empty, and gives its name. If CDAP created it, it would store the job's
   * configuration there, with the password.
   */
  public static String create(BatchContext context, String name) throws DatasetManagementException {
    if (!context.datasetExists(name)) {
      ignoringRace(() -> context.createDataset(name, TYPE, DatasetProperties.EMPTY));
    }
    return name;
  }

  /** The same for a program, which has no stage's context. */
  public static void create(DatasetManager datasets, String name)
      throws DatasetManagementException {
    if (!datasets.datasetExists(name)) {
      ignoringRace(() -> datasets.createDataset(name, TYPE, DatasetProperties.EMPTY));
    }
  }

  private interface Creation {
    void run() throws DatasetManagementException;
  }

  private static void ignoringRace(Creation creation) throws DatasetManagementException {
    try {
      creation.run();
    } catch (InstanceConflictException createdByAnotherRun) {
      // It exists, which is all that is needed.
    }
  }
}
