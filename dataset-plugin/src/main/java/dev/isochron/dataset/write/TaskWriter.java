package dev.isochron.dataset.write;

import dev.isochron.dataset.folder.Folder;
import dev.isochron.dataset.format.RecordEncoder;
import dev.isochron.dataset.schema.PartitionField;
import dev.isochron.dataset.store.FileLoadSpec;
import dev.isochron.dataset.store.Partition;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;

/**
 * Writes one task attempt's records into files. The first few partitions are written directly. Rows
 * of the others are spooled to the local disk and sorted at the end, so neither memory nor the
 * number of files depends on the order of the rows.
 */
public final class TaskWriter implements Closeable {
  private static final int OPEN_FILES = 3;
  private static final long SORT_BYTES = 32 << 20;

  private final FileLoadSpec spec;
  private final AttemptFiles files;
  private final Spool spool = new Spool(SORT_BYTES);

  /** A pipeline whose schema is unknown may send records of several. */
  private final List<RecordEncoder> encoders = new ArrayList<>();

  private final List<Function<StructuredRecord, Instant>> times = new ArrayList<>();

  public TaskWriter(Folder folder, FileLoadSpec spec, String task, String attempt)
      throws IOException {
    this.spec = spec;
    files = new AttemptFiles(folder, spec, task, attempt);
  }

  public void write(StructuredRecord record) throws IOException {
    int schema = numberOf(record.getSchema());
    Instant time = times.get(schema).apply(record);
    RecordEncoder encoder = encoders.get(schema);
    GenericRecord row = encoder.encode(record);
    Partition partition = partitionOf(time);
    if (files.openCount() < OPEN_FILES || files.isOpen(partition, encoder)) {
      files.write(partition, encoder, row, time);
    } else {
      spool.add(partition, schema, time, row);
    }
  }

  /** Writes a file with no rows, in the partition of the run's time. */
  public void writeEmptyFile(Schema schema) throws IOException {
    files.open(partitionOf(spec.runTime()), encoders.get(numberOf(schema)), spec.runTime());
  }

  private Partition partitionOf(Instant time) {
    return Partition.of(time, spec.layout().grain());
  }

  private int numberOf(Schema schema) {
    for (int i = 0; i < encoders.size(); i++) {
      if (encoders.get(i).schema().equals(schema)) {
        return i;
      }
    }
    RecordEncoder encoder = RecordEncoder.exact(spec.dataset(), schema, spec.layout().format());
    Optional<PartitionField> field =
        spec.layout().partitionBy().map(by -> new PartitionField(spec.dataset(), by, schema));
    times.add(field.isPresent() ? field.get()::timeOf : record -> spec.runTime());
    encoders.add(encoder);
    return encoders.size() - 1;
  }

  /** Completes the files, after which the attempt can be committed. */
  public void finish() throws IOException {
    files.closeAll();
    spool.drain(
        schema -> encoders.get(schema).stored(),
        (schema, time, row) -> {
          Partition partition = partitionOf(time);
          if (!files.isOpen(partition, encoders.get(schema))) {
            files.closeAll();
          }
          files.write(partition, encoders.get(schema), row, time);
        });
    files.finish();
  }

  @Override
  public void close() throws IOException {
    try {
      files.closeAll();
    } finally {
      spool.close();
    }
  }
}
