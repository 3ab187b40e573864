package dev.isochron.cli.explore;

import dev.isochron.dataset.folder.LocalFolder;
import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.format.RecordEncoder;
import dev.isochron.dataset.format.RowOutput;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * One dataset as Parquet files in a temporary folder, which is all that DuckDB reads with no
 * download. Files that it reads exactly as they are get a link, which also keeps their paths from
 * being taken for patterns.
 */
final class ParquetCopies {
  /** Gives null after the last record. */
  interface Records {
    @Nullable
    StructuredRecord next() throws IOException;
  }

  private final String dataset;
  private final Path folder;
  private final ConversionContext context;
  private final Map<Schema, List<Path>> files = new LinkedHashMap<>();

  private int count;

  ParquetCopies(String dataset, Path folder, ValueRules.OnPrecisionLoss onPrecisionLoss) {
    context = new ConversionContext(ValueRules.DEFAULT.with(onPrecisionLoss));
    this.dataset = dataset;
    this.folder = folder;
  }

  /** DuckDB would read a decimal of more than 38 digits as a double, so it gets those as text. */
  static Schema queryable(Schema schema) {
    Schema type = SchemaTypes.withoutNull(schema);
    Schema changed =
        switch (type.getType()) {
          case RECORD ->
              Schema.recordOf(
                  type.getRecordName(),
                  type.getFields().stream()
                      .map(field -> Schema.Field.of(field.getName(), queryable(field.getSchema())))
                      .toList());
          case ARRAY -> Schema.arrayOf(queryable(type.getComponentSchema()));
          case MAP ->
              Schema.mapOf(
                  queryable(type.getMapSchema().getKey()),
                  queryable(type.getMapSchema().getValue()));
          default -> Schemas.isWideDecimal(type) ? Schema.of(Schema.Type.STRING) : type;
        };
    return changed.equals(type) ? schema : Schemas.nullableIf(schema.isNullable(), changed);
  }

  /** The keys are a partition's path, or empty. */
  void write(String keys, Schema schema, Records records) throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(
            dataset,
            schema,
            FileSetFormat.PARQUET,
            context,
            "Give --on-precision-loss micros to query it without those digits.");
    try (RowOutput out =
        RowOutput.create(
            new LocalFolder(newFile(keys, schema)),
            "",
            FileSetFormat.PARQUET,
            Compression.SNAPPY,
            encoder)) {
      for (StructuredRecord record = records.next(); record != null; record = records.next()) {
        out.write(encoder.encode(record));
      }
    }
  }

  void link(String keys, Schema schema, Path file) throws IOException {
    Files.createSymbolicLink(newFile(keys, schema), file);
  }

  private Path newFile(String keys, Schema schema) throws IOException {
    Path file = Files.createDirectories(folder.resolve(keys)).resolve(count++ + ".parquet");
    files.computeIfAbsent(schema, unused -> new ArrayList<>()).add(file);
    return file;
  }

  /** By the schema that they were written with, oldest first. */
  Map<Schema, List<Path>> files() {
    return files;
  }

  /** Whether a datetime lost digits below a microsecond. */
  boolean takeTruncated() {
    return context.takeTruncated();
  }
}
