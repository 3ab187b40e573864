package dev.isochron.cli.explore;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.format.RecordDecoder;
import dev.isochron.dataset.format.RowInput;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;

/** The files of a partition that another sink wrote, which only describe themselves. */
final class ForeignFiles {
  private ForeignFiles() {}

  static void copy(String dataset, String keys, Path partition, ParquetCopies copies)
      throws IOException {
    try (Stream<Path> entries = Files.walk(partition)) {
      for (Path file : entries.filter(Files::isRegularFile).sorted().toList()) {
        if (!partition.relativize(file).toString().matches("(.*/)?[._].*")) {
          copyFile(dataset, keys, file, copies);
        }
      }
    }
  }

  private static void copyFile(String dataset, String keys, Path file, ParquetCopies copies)
      throws IOException {
    FileSetFormat format = formatOf(dataset, file);
    try (RowInput rows = RowInput.open(new LocalFolder(file).open(""), format, column -> true)) {
      Deque<GenericRecord> first = new ArrayDeque<>();
      Optional.ofNullable(rows.next()).ifPresent(first::add);
      if (first.isEmpty()) {
        return;
      }
      Schema written = Schema.parseJson(first.getFirst().getSchema().toString());
      Schema schema = ParquetCopies.queryable(written);
      RecordDecoder decoder = RecordDecoder.ofForeign(dataset, written, schema);
      copies.write(
          keys,
          schema,
          () -> {
            GenericRecord row = first.isEmpty() ? rows.next() : first.remove();
            return row == null ? null : decoder.decode(row);
          });
    } catch (FaultException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new CliException(
          "Dataset '%s': could not read %s: %s"
              .formatted(dataset, file, MessageText.message(e.toString())),
          e);
    }
  }

  private static FileSetFormat formatOf(String dataset, Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return switch (new String(in.readNBytes(4), StandardCharsets.ISO_8859_1)) {
        case "PAR1" -> FileSetFormat.PARQUET;
        case "Obj\1" -> FileSetFormat.AVRO;
        default ->
            throw new CliException(
                "Dataset '%s' has the file %s, which is neither Avro nor Parquet."
                    .formatted(dataset, file));
      };
    }
  }
}
