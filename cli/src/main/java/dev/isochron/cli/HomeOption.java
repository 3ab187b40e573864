package dev.isochron.cli;

import dev.isochron.cli.cdap.Home;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --home} option. */
final class HomeOption {
  @Option(
      names = "--home",
      paramLabel = "FOLDER",
      description = "Where the embedded CDAP's data and the logs stay. Default: ~/.isochron")
  private Path folder = Path.of(System.getProperty("user.home"), ".isochron");

  Home open() throws IOException {
    return Home.open(folder);
  }
}
