package dev.isochron.it.engine;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.read.ReadPlan;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.read.RowReader;
import dev.isochron.database.read.Split;
import dev.isochron.database.stage.record.RecordCursor;
import dev.isochron.database.stage.record.RecordRows;
import dev.isochron.database.write.TaskLoad;
import dev.isochron.it.servers.Programs;
import dev.isochron.it.servers.TestServer;
import dev.isochron.support.source.SourceRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Copies a table row by row, in a plain JVM of its own. */
public final class SmallHeapCopy {
  private SmallHeapCopy() {}

  /** Copies in a new JVM with this much heap, or fails with what that one printed. */
  public static void run(TestServer server, String from, String to, int heapMegabytes)
      throws IOException, InterruptedException {
    run(server, from, to, heapMegabytes, false);
  }

  static void run(TestServer server, String from, String to, int heapMegabytes, boolean verifies)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Programs.ofJdk("java"),
                "-Xmx" + heapMegabytes + "m",
                SmallHeapCopy.class.getName(),
                server.url(),
                server.driverClass(),
                server.user(),
                from,
                to,
                Boolean.toString(verifies))
            .redirectErrorStream(true);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().put("PASSWORD", server.password());
    Process copy = builder.start();
    String output = new String(copy.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (copy.waitFor() != 0) {
      throw new IllegalStateException("The copy failed:\n" + output);
    }
  }

  /** Takes the URL, the driver, the user, the two tables, and whether to verify. */
  public static void main(String[] args) {
    Engine engine =
        new Engine(
            ConnectionSpec.to(args[0])
                .property("user", args[2])
                .property("password", System.getenv("PASSWORD"))
                .through(args[1]));
    Database source = engine.open();
    ReadPlan plan = ReadSpec.table(null, args[3]).plan(source);
    try (source;
        RowReader reader = RowReader.open(source, plan, Split.WHOLE);
        TaskLoad load = engine.load(engine.into(args[4]))) {
      RecordCursor records = engine.recordsOf(reader, plan, source);
      RecordRows rows = new RecordRows();
      for (SourceRecord row = records.next(); row != null; row = records.next()) {
        load.write(rows.rowOf(row.record()));
      }
      load.commit();
    }
    if (args[5].equals("true") && !Verification.of(engine, args[3], args[4]).matches()) {
      throw new IllegalStateException("The tables differ");
    }
  }
}
