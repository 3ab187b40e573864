package dev.isochron.cli;

import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.cli.cdap.Credentials;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that go with {@code --cdap}. */
final class ServerOptions {
  private static final Pattern API_URL =
      Pattern.compile(
          "https?://(\\[[\\p{XDigit}:]+]|[A-Za-z0-9][A-Za-z0-9.-]*)(:\\d{1,5})?(/[\\w./-]*)?");
  private static final Pattern REMOTE_HTTP =
      Pattern.compile("http://(?!(localhost|127(\\.\\d+){3}|\\[::1])([:/]|$)).*");

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The namespace on that CDAP. Default: default")
  @Nullable
  private String namespace;

  @Option(
      names = "--ca-cert",
      paramLabel = "FILE",
      description = "Trust the certificates in this PEM file, in place of the JDK's authorities.")
  @Nullable
  private Path certificates;

  boolean isAnyGiven() {
    return namespace != null || certificates != null;
  }

  CdapClient connect(String url, HomeOption home, CommandLine command) throws IOException {
    URI base = parse(url, command);
    String name = Objects.requireNonNullElse(namespace, "default");
    if (!name.matches("\\w+")) {
      throw new ParameterException(command, "--namespace takes letters, digits and _ only.");
    }
    Credentials credentials = Credentials.fromEnvironment(certificates);
    if (credentials.token().isEmpty()
        && base.toString().matches("http://(localhost|127\\.0\\.0\\.1):\\d+/?")) {
      Optional<CdapClient> sandbox =
          home.sandbox().filter(own -> own.base().getPort() == base.getPort());
      if (sandbox.isPresent()) {
        return sandbox.get().inNamespace(name);
      }
    }
    if (credentials.token().isPresent() && REMOTE_HTTP.matcher(url).matches()) {
      command.getErr().println("Warning: the token goes unencrypted, since the URL is not https.");
    }
    return new CdapClient(base, name, credentials);
  }

  private static URI parse(String url, CommandLine command) {
    String problem = "--cdap needs the URL of CDAP's API, such as http://host:11015";
    try {
      URI base =
          API_URL.matcher(url).matches()
              ? new URI(url.replaceFirst("/v3/?$", "")).parseServerAuthority()
              : null;
      if (base == null || base.getPort() > 65_535) {
        throw new ParameterException(command, problem);
      }
      return base;
    } catch (URISyntaxException e) {
      throw new ParameterException(command, problem, e);
    }
  }
}
