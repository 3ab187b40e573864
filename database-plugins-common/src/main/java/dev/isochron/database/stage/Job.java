package dev.isochron.database.stage;

import dev.isochron.database.connect.ConnectionSpec;
import dev.isochron.database.dialect.Connector;
import dev.isochron.database.fault.FaultException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.mapreduce.JobContext;

/** A plan and its connection. It is all that a stage shares with its tasks, in other JVMs. */
final class Job<P extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final String KEY = "dev.isochron.job";

  private final String id = UUID.randomUUID().toString();
  private final String stage;
  private final ConnectionSpec connection;
  private final P plan;

  Job(String stage, ConnectionSpec connection, P plan) {
    this.stage = stage;
    this.connection = connection;
    this.plan = plan;
  }

  String id() {
    return id;
  }

  P plan() {
    return plan;
  }

  /** The driver is another plugin, which only the configuration's class loader can see. */
  Connector connector(JobContext context) {
    return connector(context.getConfiguration().getClassLoader());
  }

  Connector connector(ClassLoader drivers) {
    return new Connector(connection, drivers);
  }

  /**
   * A task's failure in a form that reaches the user. Spark's driver could deserialize neither our
   * own exception nor CDAP's.
   */
  IOException report(FaultException failure) {
    RunFailure.report(stage, failure);
    IOException portable = new IOException(failure.getMessage());
    portable.setStackTrace(failure.getStackTrace());
    return portable;
  }

  /** In Base64, because Hadoop would expand a {@code ${...}} in plain text. */
  Map<String, String> toConfiguration() throws IOException {
    return Collections.singletonMap(KEY, Base64.getEncoder().encodeToString(Serial.toBytes(this)));
  }

  @SuppressWarnings("unchecked") // each format reads what its own stage wrote
  static <P extends Serializable> Job<P> of(JobContext context) throws IOException {
    byte[] bytes = Base64.getDecoder().decode(context.getConfiguration().getRaw(KEY));
    return Serial.fromBytes(bytes, Job.class);
  }
}
