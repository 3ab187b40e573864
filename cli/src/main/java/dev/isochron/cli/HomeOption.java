package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Home;
import dev.isochron.transfer.copy.WatermarkFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The {@code --home} option. */
final class HomeOption {
  /** The file set of the embedded CDAP, in which copies that ran as pipelines left theirs. */
  private static final String WATERMARKS_OF_PIPELINES =
      "cdap/data/namespaces/default/data/isochron_marks";

  @Option(
      names = "--home",
      paramLabel = "FOLDER",
      description =
          "Where watermarks, the embedded CDAP's data and the logs stay. Default: ~/.isochron")
  private Path folder = Path.of(System.getProperty("user.home"), ".isochron");

  Optional<CdapClient> sandbox() throws IOException {
    return Home.sandboxIn(folder);
  }

  /** A dry run creates no home. */
  WatermarkFolder watermarks(boolean isDryRun) throws IOException {
    if (!isDryRun) {
      open();
    }
    return new WatermarkFolder(
        folder.resolve("watermarks"), folder.resolve(WATERMARKS_OF_PIPELINES));
  }

  Home open() throws IOException {
    return Home.open(folder);
  }
}
