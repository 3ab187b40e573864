package dev.isochron.dataset.stage;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.HadoopFolder;
import dev.isochron.fault.FaultException;
import dev.isochron.support.run.ClusterConfiguration;
import dev.isochron.support.run.JobFormat;
import dev.isochron.support.run.RunFailure;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.mapreduce.JobContext;

/** A stage's plan and its file set's location, serialized for its tasks in other JVMs. */
final class FileSetJob<P extends Serializable> implements Serializable {
  private final String stage;
  private final String dataset;
  private final URI location;
  private final P plan;

  /** Work on the files. */
  interface Work<T> {
    T run() throws IOException;
  }

  /** The same, with no result. */
  interface Action {
    void run() throws IOException;
  }

  FileSetJob(String stage, String dataset, URI location, P plan) {
    this.stage = stage;
    this.dataset = dataset;
    this.location = location;
    this.plan = plan;
  }

  @SuppressWarnings("unchecked") // each format reads what its own stage wrote
  static <P extends Serializable> FileSetJob<P> of(JobContext context) throws IOException {
    return JobFormat.jobOf(context, FileSetJob.class);
  }

  P plan() {
    return plan;
  }

  Folder folder(JobContext context) throws IOException {
    return HadoopFolder.at(location, ClusterConfiguration.of(context.getConfiguration()));
  }

  /** Does the work, and fails in a form that reaches the user. */
  <T> T get(Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (FaultException e) {
      throw RunFailure.reportInTask(stage, e);
    } catch (IOException e) {
      throw RunFailure.reportInTask(stage, NamedFileSet.storageFault(dataset, e));
    }
  }

  void run(Action action) throws IOException {
    get(
        () -> {
          action.run();
          return this;
        });
  }
}
