package dev.isochron.dataset.explore;

import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.store.PartitionRegistry;
import io.cdap.cdap.api.customaction.AbstractCustomAction;
import io.cdap.cdap.api.dataset.Dataset;
import io.cdap.cdap.api.dataset.table.Row;
import io.cdap.cdap.api.dataset.table.Scanner;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tephra.TransactionConflictException;
import org.apache.tephra.TransactionFailureException;

/** Writes the {@link Exports} of datasets, and registers the partitions that were missed. */
@SuppressWarnings("deprecation") // as all of CDAP's datasets are; an import would warn too
public final class ExportAction extends AbstractCustomAction {
  /** The longest that CDAP allows. */
  private static final int TRANSACTION_SECONDS = 600;

  private static final int MAX_CONFLICTS = 5;

  @Override
  public void run() throws IOException, TransactionFailureException {
    Map<String, String> arguments = getContext().getRuntimeArguments();
    Path folder = Paths.get(Objects.requireNonNull(arguments.get(Exports.FOLDER)));
    String[] names = Objects.requireNonNull(arguments.get(Exports.DATASETS)).split(",", -1);
    for (int i = 0; i < names.length; i++) {
      try {
        export(names[i], Exports.fileOf(folder, i));
      } catch (TransactionFailureException e) {
        String reason =
            "Could not read dataset '"
                + names[i]
                + "': "
                + (e.getCause() == null ? e : e.getCause()).getMessage();
        Files.write(Exports.failureIn(folder), reason.getBytes(StandardCharsets.UTF_8));
        throw e;
      }
    }
  }

  private void export(String name, Path file) throws TransactionFailureException {
    AtomicBoolean isDone = new AtomicBoolean();
    int conflicts = 0;
    while (!isDone.get()) {
      try {
        getContext()
            .execute(
                TRANSACTION_SECONDS,
                datasets -> isDone.set(export(datasets.<Dataset>getDataset(name), file)));
      } catch (TransactionConflictException runIsRegisteringToo) {
        isDone.set(false);
        if (++conflicts > MAX_CONFLICTS) {
          throw runIsRegisteringToo;
        }
      }
    }
  }

  /** Returns false if some partitions still have to be registered. */
  private static boolean export(Dataset dataset, Path file) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      if (dataset instanceof io.cdap.cdap.api.dataset.table.Table) {
        try (Scanner rows = ((io.cdap.cdap.api.dataset.table.Table) dataset).scan(null, null)) {
          for (Row row = rows.next(); row != null; row = rows.next()) {
            Exports.writeRow(out, row.getRow(), row.getColumns());
          }
        }
        return true;
      }
      io.cdap.cdap.api.dataset.lib.PartitionedFileSet fileSet =
          (io.cdap.cdap.api.dataset.lib.PartitionedFileSet) dataset;
      Path folder = Paths.get(fileSet.getEmbeddedFileSet().getBaseLocation().toURI()).toRealPath();
      PartitionRegistry registry = new PartitionRegistry(fileSet, new LocalFolder(folder));
      registry.forgetDropped();
      Exports.writeFileSet(out, folder.toString(), registry.foreign());
      return registry.register(partition -> true) == 0;
    }
  }
}
