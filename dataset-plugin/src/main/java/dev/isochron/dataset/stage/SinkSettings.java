package dev.isochron.dataset.stage;

import dev.isochron.dataset.format.Compression;
import dev.isochron.dataset.format.FileSetFormat;
import dev.isochron.dataset.format.RecordEncoder;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.dataset.schema.PartitionField;
import dev.isochron.dataset.store.FileSetLayout;
import dev.isochron.dataset.store.OnExisting;
import dev.isochron.support.properties.StageChecks;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.PartitionExpression;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.Nullable;

/** The sink's properties, read once. Where one is a macro or is bad, it has its default. */
final class SinkSettings {
  final Optional<String> name;
  final Optional<String> basePath;
  final FileSetLayout layout;
  final Compression compression;
  final OnExisting onExisting;
  final StageChecks checks;

  SinkSettings(StageProperties properties, @Nullable Schema input) {
    name = NamedFileSet.nameIn(properties);
    basePath =
        properties.parsed(
            DatasetProperty.BASE_PATH,
            "Use a path on CDAP's own file system, of letters, digits and _-.=+,@~$, with no scheme and no . or .. as a part.",
            SinkSettings::plainPath);
    FileSetFormat format =
        properties
            .choice(DatasetProperty.FORMAT, FileSetFormat.class)
            .orElse(FileSetFormat.PARQUET);
    Optional<PartitionExpression> partitionBy =
        properties.parsed(
            DatasetProperty.PARTITION_BY,
            "Use year, month, day, hour or minute of one field, as in day(created).",
            text -> PartitionExpression.parsePeriod(text).orElse(null));
    layout = new FileSetLayout(name.orElse("?"), format, partitionBy.orElse(null));
    compression =
        properties
            .choice(DatasetProperty.COMPRESSION, "snappy", "gzip", "deflate", "zstd", "none")
            .map(
                choice ->
                    Compression.valueOf(choice.replace("deflate", "gzip").toUpperCase(Locale.ROOT)))
            .orElse(Compression.SNAPPY);
    onExisting =
        properties.choice(DatasetProperty.ON_EXISTING, OnExisting.class).orElse(OnExisting.FAIL);
    checks = new StageChecks(properties);
    if (input != null) {
      String dataset = layout.dataset();
      checks.attempt(() -> RecordEncoder.exact(dataset, input, format));
      partitionBy.ifPresent(by -> checks.attempt(() -> new PartitionField(dataset, by, input)));
    }
  }

  /** Strict, since CDAP parses the path as a URI, and deletes the folder with the dataset. */
  @Nullable
  private static String plainPath(String text) {
    String path = text.replaceAll("/+", "/").replaceFirst("/$", "");
    boolean isPlain =
        path.matches("[\\p{L}\\p{N}/_.=+,@~$-]+") && !("/" + path + "/").matches(".*/\\.\\.?/.*");
    return isPlain ? path : null;
  }
}
