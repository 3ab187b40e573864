package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The {@code --home} option. */
final class HomeOption {
  @Option(
      names = "--home",
      paramLabel = "FOLDER",
      description = "Where the embedded CDAP's data and the logs stay. Default: ~/.isochron")
  private Path folder = Path.of(System.getProperty("user.home"), ".isochron");

  Optional<CdapClient> sandbox() throws IOException {
    return Home.sandboxIn(folder);
  }

  Home open() throws IOException {
    return Home.open(folder);
  }
}
