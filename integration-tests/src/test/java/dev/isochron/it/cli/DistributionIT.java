package dev.isochron.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.cli.cdap.Installation;
import dev.isochron.it.pipelines.InCdap;
import dev.isochron.it.servers.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code -Pdist} builds. */
@InCdap
@EnabledIfSystemProperty(
    named = "isochron.archive",
    matches = ".+",
    disabledReason = "needs -Pdist")
class DistributionIT {
  @Test
  void theDemoRunsFromAPathWithSpacesWithOnlyAJdk(@TempDir Path folder) throws Exception {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    Path log = folder.resolve("output.txt");
    Programs.run(
        List.of("tar", "xzf", System.getProperty("isochron.archive"), "-C", tools.toString()), log);
    Path unpacked = tools.resolve("isochron-" + Installation.version());

    Programs.run(
        List.of(
            "env",
            "-i",
            "PATH=/usr/bin:/bin",
            "HOME=" + folder,
            "JAVA_HOME=" + System.getProperty("java.home"),
            unpacked.resolve("bin/isochron").toString(),
            "demo",
            "--home",
            folder.resolve("my home").toString()),
        log);

    assertThat(log).content().contains("All 11 values arrived exactly.");
    try (Stream<Path> files = Files.walk(unpacked)) {
      assertThat(files.filter(file -> file.toString().contains("classpath")))
          .allSatisfy(
              file -> assertThat(file).content().doesNotContain(".m2", Launcher.ROOT.toString()));
    }
  }
}
