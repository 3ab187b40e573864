package dev.isochron.it.servers;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.sql.SQLException;
import java.time.Duration;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Servers from their official images, published on loopback. */
final class ContainerServers {
  private ContainerServers() {}

  static boolean isAvailable() {
    return DockerClientFactory.instance().isDockerAvailable();
  }

  static Server start(Product product) throws SQLException {
    boolean isMysql = product == Product.MYSQL;
    int port = isMysql ? 3306 : 5432;
    GenericContainer<?> container = isMysql ? mysql() : postgresql();
    PortBinding loopback =
        new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(port));
    container
        .withExposedPorts(port)
        .withCreateContainerCmdModifier(create -> create.getHostConfig().withPortBindings(loopback))
        .withStartupTimeout(Duration.ofMinutes(3))
        .start();
    AtExit.run(container);
    return Servers.connect(product, container.getHost(), container.getMappedPort(port));
  }

  // Both images first run a temporary server, which the waits must not mistake for the real one.

  private static GenericContainer<?> mysql() {
    return new GenericContainer<>("mysql:8.4")
        .withEnv("MYSQL_RANDOM_ROOT_PASSWORD", "yes")
        .withEnv("MYSQL_DATABASE", Servers.DATABASE)
        .withEnv("MYSQL_USER", Servers.USER)
        .withEnv("MYSQL_PASSWORD", Servers.PASSWORD)
        .withCommand(Servers.MYSQL_OPTIONS.toArray(String[]::new))
        .waitingFor(Wait.forLogMessage(".*ready for connections.*port: 3306 .*", 1));
  }

  private static GenericContainer<?> postgresql() {
    return new GenericContainer<>("postgres:17")
        .withEnv("POSTGRES_DB", Servers.DATABASE)
        .withEnv("POSTGRES_USER", Servers.USER)
        .withEnv("POSTGRES_PASSWORD", Servers.PASSWORD)
        .withCommand(Servers.POSTGRESQL_OPTIONS.toArray(String[]::new))
        .waitingFor(Wait.forLogMessage(".*database system is ready to accept connections.*", 2));
  }
}
