package dev.isochron.dataset.stage;

import dev.isochron.dataset.read.TimeRange;
import dev.isochron.dataset.schema.DatasetProperty;
import dev.isochron.support.properties.SavedSchema;
import dev.isochron.support.properties.StageChecks;
import dev.isochron.support.properties.StageProperties;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import java.time.Instant;
import java.util.Optional;
import javax.annotation.Nullable;

/** The source's properties, read once. Where one is a macro or is bad, it has its default. */
final class SourceSettings {
  final Optional<String> name;
  final TimeRange range;
  final Optional<SavedSchema> schema;
  final StageChecks checks;

  SourceSettings(StageProperties properties) {
    name = NamedFileSet.nameIn(properties);
    Instant from = bound(properties, DatasetProperty.FROM).orElse(Instant.MIN);
    Instant to = bound(properties, DatasetProperty.TO).orElse(Instant.MAX);
    if (to.isBefore(from)) {
      properties.reject(DatasetProperty.TO, "is before 'from'", "Swap them.");
    }
    range = new TimeRange(from, to);
    schema = SavedSchema.of(properties);
    checks = new StageChecks(properties);
  }

  private static Optional<Instant> bound(StageProperties properties, String name) {
    return properties.parsed(
        name,
        "Use ISO 8601, such as 2024-03-10 or 2024-03-10T02:30:00.5+01:00.",
        SourceSettings::instant);
  }

  @Nullable
  private static Instant instant(String text) {
    String date = text.replaceFirst("^\\d{4}$", "$0-01").replaceFirst("^\\d{4}-\\d\\d$", "$0-01");
    try {
      return Conversions.required(Kind.TEXT, Kind.INSTANT)
          .apply(date, new ConversionContext(ValueRules.DEFAULT));
    } catch (UnfitValueException e) {
      return null;
    }
  }
}
