package dev.isochron.cli;

import dev.isochron.cli.cdap.BundledDriver;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Credentials;
import dev.isochron.cli.cdap.HiveDriver;
import dev.isochron.cli.cdap.Installation;
import dev.isochron.cli.cdap.InstalledPlugins;
import dev.isochron.cli.cdap.Installer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code isochron deploy}. */
@Command(
    name = "deploy",
    description = "Installs the plugins, with their forms and help, on a CDAP.",
    footer = "A bearer token is taken from the variable " + Credentials.TOKEN_VARIABLE + ".",
    sortOptions = false)
final class DeployCommand implements Callable<Integer> {
  private static final String ALL = "all";

  @Spec private CommandSpec spec;

  @Option(
      names = "--cdap",
      required = true,
      paramLabel = "URL",
      description = "The URL of CDAP's API.")
  private String url = "";

  @Mixin private ServerOptions server = new ServerOptions();

  @Option(
      names = "--drivers",
      arity = "0..1",
      split = ",",
      fallbackValue = ALL,
      paramLabel = "NAME",
      description =
          "Install these JDBC drivers too; with no name, all that come with Isochron but hive.")
  private List<String> drivers = new ArrayList<>();

  @Mixin private HomeOption home = new HomeOption();

  @Override
  public Integer call() throws IOException {
    List<BundledDriver> chosen = chosenDrivers();
    CdapClient cdap = server.connect(url, home, spec.commandLine());
    PrintWriter out = spec.commandLine().getOut();
    Installer.deploy(cdap, Installation.current(), chosen, out::println);
    if (drivers.contains(HiveDriver.NAME)) {
      Installer.addHiveDriver(cdap, Installation.current(), out::println);
    }
    out.println(
        "Isochron is ready in the namespace '" + cdap.namespace() + "' of " + cdap.base() + ".");
    if (new InstalledPlugins(cdap).namesOf("jdbc").isEmpty()) {
      out.println("It has no JDBC driver yet. Install your own, or add --drivers.");
    }
    return 0;
  }

  private List<BundledDriver> chosenDrivers() {
    List<BundledDriver> all = BundledDriver.all();
    List<String> names =
        Stream.concat(all.stream().map(BundledDriver::name), Stream.of(HiveDriver.NAME))
            .sorted()
            .toList();
    if (!drivers.stream().allMatch(name -> name.equals(ALL) || names.contains(name))) {
      throw new ParameterException(
          spec.commandLine(),
          "--drivers takes any of " + String.join(", ", names) + ", between commas.");
    }
    return all.stream()
        .filter(driver -> drivers.contains(ALL) || drivers.contains(driver.name()))
        .toList();
  }
}
