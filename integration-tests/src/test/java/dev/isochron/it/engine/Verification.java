package dev.isochron.it.engine;

import dev.isochron.cli.verify.BothSides;
import dev.isochron.cli.verify.ComparisonResult;
import dev.isochron.cli.verify.OnHiddenData;
import dev.isochron.cli.verify.OpenTable;
import dev.isochron.cli.verify.TableComparer;
import dev.isochron.cli.verify.VerifySpec;
import dev.isochron.database.dialect.Database;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;

/** What {@code isochron verify} finds, through an engine's connections. */
final class Verification {
  private Verification() {}

  static ComparisonResult of(Engine engine, String from, String to) {
    try (Database one = engine.open();
        Database other = engine.open()) {
      return TableComparer.compare(
          new BothSides<>(
              new OpenTable(one, one.table(null, from)),
              new OpenTable(other, other.table(null, to))),
          new VerifySpec(
              List.of(),
              List.of(),
              List.of(),
              ZoneOffset.UTC,
              OnHiddenData.FAIL,
              10,
              Path.of(System.getProperty("java.io.tmpdir"))));
    }
  }
}
