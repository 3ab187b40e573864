package dev.isochron.dataset.read;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.folder.SeekableStream;
import dev.isochron.dataset.format.RecordDecoder;
import dev.isochron.dataset.format.RowInput;
import dev.isochron.dataset.schema.PartitionField;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.ManifestEntry;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.apache.avro.generic.GenericRecord;

/** The records of one file that are in a range. The file must be as its manifest describes it. */
public final class FileRecords implements Closeable {
  private final String dataset;
  private final ManifestEntry file;
  private final RecordDecoder decoder;
  private final Predicate<GenericRecord> isInRange;
  private final RowInput rows;
  private long count;

  public FileRecords(
      Folder folder,
      String dataset,
      FileSetLayout layout,
      ManifestEntry file,
      Schema wanted,
      TimeRange range)
      throws IOException {
    this.dataset = dataset;
    this.file = file;
    decoder = RecordDecoder.of(dataset, layout.format(), file.schema(), wanted);
    Optional<PartitionExpression> filter =
        layout.partitionBy().filter(by -> !range.covers(file.statistics()));
    Predicate<String> columns = decoder::needs;
    if (filter.isPresent()) {
      // Decoded separately, since the wanted schema may lack the field or give it another type.
      Schema only = Schema.recordOf("time", file.schema().getField(filter.get().field()));
      RecordDecoder time = RecordDecoder.of(dataset, layout.format(), file.schema(), only);
      PartitionField field = new PartitionField(dataset, filter.get(), only);
      isInRange = row -> range.contains(field.timeOf(time.decode(row)));
      columns = columns.or(time::needs);
    } else {
      isInRange = row -> true;
    }
    SeekableStream stream = open(folder, dataset, file);
    try {
      rows = RowInput.open(stream, layout.format(), columns);
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  /** Throws a {@link FaultException} if the file is missing or has the wrong size. */
  public static SeekableStream open(Folder folder, String dataset, ManifestEntry file)
      throws IOException {
    if (!folder.exists(file.path())) {
      throw fault(
          dataset,
          file,
          "is missing",
          "If a run has just replaced its partition, run again. Otherwise restore it, or replace the partition.");
    }
    SeekableStream stream = folder.open(file.path());
    if (stream.length() != file.bytes()) {
      stream.close();
      throw damaged(
          dataset, file, "has " + stream.length() + " bytes, and was written with " + file.bytes());
    }
    return stream;
  }

  /** Null after the last one. */
  @Nullable
  public StructuredRecord next() {
    for (GenericRecord row = nextRow(); row != null; row = nextRow()) {
      count++;
      if (isInRange.test(row)) {
        return decoder.decode(row);
      }
    }
    if (count != file.statistics().rows()) {
      throw damaged(
          dataset,
          file,
          "has " + count + " rows, and was written with " + file.statistics().rows());
    }
    return null;
  }

  @Nullable
  private GenericRecord nextRow() {
    try {
      return rows.next();
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  private FaultException unreadable(Exception failure) {
    return damaged(
        dataset, file, "cannot be read (" + MessageText.message(failure.toString()) + ")");
  }

  private static FaultException damaged(String dataset, ManifestEntry file, String problem) {
    return fault(dataset, file, problem, "Restore it, or replace its partition.");
  }

  private static FaultException fault(
      String dataset, ManifestEntry file, String problem, String remedy) {
    return new FaultException(
        Fault.of("Dataset '" + dataset + "': the file " + file.path() + " " + problem + ".", remedy)
            .in(Category.STORAGE));
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
