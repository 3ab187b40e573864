package dev.isochron.it.servers;

import dev.isochron.cli.cdap.HiveDriver;
import dev.isochron.cli.cdap.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A real HiveServer2, from Hive's Maven artifacts, with its metastore in memory. */
public final class Hive {
  private static Hive instance;

  private final int port = FreePort.find();
  private final Connection connection;

  private Hive() throws Exception {
    Path folder = Programs.scratch("hive");
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.ofJdk("java"),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dhive.async.log.enabled=false",
                "-Djava.io.tmpdir=" + folder));
    for (String opened :
        "net lang util util.concurrent util.concurrent.atomic util.regex nio io".split(" ")) {
      command.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED");
    }
    Path libraries = Installation.current().root().resolve("test-servers/target/hive.classpath");
    command.addAll(
        List.of("-cp", Files.readString(libraries), "org.apache.hive.service.server.HiveServer2"));
    """
    hive.server2.thrift.bind.host=127.0.0.1
    hive.server2.thrift.port=%1$d
    hive.server2.webui.port=0
    hive.server2.enable.doAs=false
    hive.server2.materializedviews.registry.impl=DUMMY
    javax.jdo.option.ConnectionURL=jdbc:derby:memory:meta;create=true
    datanucleus.schema.autoCreateAll=true
    hive.metastore.schema.verification=false
    hive.metastore.warehouse.dir=%2$s/warehouse
    hive.exec.scratchdir=%2$s/scratch
    hive.execution.engine=mr
    hive.notification.event.poll.interval=0
    hive.scheduled.queries.executor.enabled=false
    hive.materializedview.rewriting=false
    hive.query.results.cache.enabled=false
    """
        .formatted(port, folder)
        .lines()
        .forEach(setting -> command.addAll(List.of("--hiveconf", setting)));
    Driver driver = HiveDriver.load(Installation.current()).getConstructor().newInstance();
    connection =
        Programs.serve(
            command, folder.resolve("server.log"), () -> driver.connect(url(), new Properties()));
  }

  public static synchronized Hive get() throws Exception {
    if (instance == null) {
      instance = new Hive();
    }
    return instance;
  }

  public String url() {
    return "jdbc:hive2://127.0.0.1:" + port + "/";
  }

  public synchronized void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
