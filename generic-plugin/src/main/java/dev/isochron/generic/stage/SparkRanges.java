package dev.isochron.generic.stage;

import dev.isochron.database.dialect.DatabasePool;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.RowCounts;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.support.run.Serialization;
import dev.isochron.transfer.copy.RangeCopy;
import dev.isochron.transfer.copy.RangeExecutor;
import dev.isochron.transfer.copy.RangeOutcome;
import dev.isochron.transfer.copy.RemoteRange;
import io.cdap.cdap.api.plugin.PluginContext;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/**
 * Runs each range as a Spark job of one task. Spark can load only this package's classes, so the
 * range and its outcome travel as bytes.
 */
final class SparkRanges implements RangeExecutor {
  private final JavaSparkContext spark;
  private final RangeTask task;

  SparkRanges(JavaSparkContext spark, PluginContext plugins, CopyEndpoint from, CopyEndpoint to)
      throws IOException {
    this.spark = spark;
    task = new RangeTask(plugins, Serialization.toBytes(from), Serialization.toBytes(to));
  }

  @Override
  public RowCounts run(RangeCopy range, WritePlan write, RangeCopy.Observer observer)
      throws InterruptedException {
    try {
      List<byte[]> work =
          Collections.singletonList(Serialization.toBytes(new RemoteRange(range, write)));
      Future<List<byte[]>> job = spark.parallelize(work, 1).map(task).collectAsync();
      try {
        return Serialization.fromBytes(job.get().get(0), RangeOutcome.class).replay(observer);
      } catch (InterruptedException copyStopped) {
        job.cancel(true);
        throw copyStopped;
      }
    } catch (IOException | ExecutionException e) {
      throw new FaultException(
          Fault.of(
                  "Spark could not run a task: "
                      + MessageText.message(String.valueOf(e.getMessage())),
                  "Check the log, and run the copy again.")
              .in(Category.NETWORK));
    }
  }

  private static final class RangeTask implements Function<byte[], byte[]> {
    // CDAP's own implementation is serializable.
    private final PluginContext plugins;
    private final byte[] source;
    private final byte[] target;

    RangeTask(PluginContext plugins, byte[] source, byte[] target) {
      this.plugins = plugins;
      this.source = source;
      this.target = target;
    }

    @Override
    public byte[] call(byte[] range) throws IOException, InterruptedException {
      TaskContext context = TaskContext.get();
      try (DatabasePool from = Serialization.fromBytes(source, CopyEndpoint.class).pool(plugins);
          DatabasePool to = Serialization.fromBytes(target, CopyEndpoint.class).pool(plugins)) {
        return Serialization.toBytes(
            Serialization.fromBytes(range, RemoteRange.class)
                .run(from, to, context.attemptNumber(), context::isInterrupted));
      }
    }
  }
}
