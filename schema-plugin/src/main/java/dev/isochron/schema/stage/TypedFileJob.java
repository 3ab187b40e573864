package dev.isochron.schema.stage;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.TypedFileReader;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.support.run.RunFailure;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Supplier;

/** All that the source shares with its tasks, in other JVMs. */
final class TypedFileJob implements Serializable {
  private static final long serialVersionUID = 1L;

  final String path;
  final TypedFileReader reading;
  private final String stage;

  /** Work on a file. */
  interface Work<T> {
    T run() throws IOException;
  }

  TypedFileJob(String stage, String path, TypedFileReader reading) {
    this.stage = stage;
    this.path = path;
    this.reading = reading;
  }

  /** Does the work, and fails in a form that reaches the user. */
  <T> T on(Supplier<String> file, Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (FaultException e) {
      throw RunFailure.reportInTask(stage, e);
    } catch (IOException | IllegalArgumentException e) {
      // Hadoop throws the second for a malformed path, or an unknown host.
      throw RunFailure.reportInTask(stage, FileLocation.of(file.get()).unreadable(e));
    }
  }
}
