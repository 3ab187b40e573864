package dev.isochron.schema.stage;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.TypedFileReader;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.support.run.RunFailure;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;

/** All that the source shares with its tasks, in other JVMs. */
final class TypedFileJob implements Serializable {
  final String path;
  final TypedFileReader reader;
  private final String stage;

  TypedFileJob(String stage, String path, TypedFileReader reader) {
    this.stage = stage;
    this.path = path;
    this.reader = reader;
  }

  /** Does the work, and fails in a form that reaches the user. */
  <T> T run(Supplier<String> file, IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (FaultException e) {
      throw RunFailure.reportInTask(stage, e);
    } catch (IOException | IllegalArgumentException e) {
      // Hadoop throws the second for a malformed path, or an unknown host.
      throw RunFailure.reportInTask(stage, FileLocation.of(file.get()).unreadable(e));
    }
  }
}
