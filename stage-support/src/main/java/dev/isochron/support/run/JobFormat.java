package dev.isochron.support.run;

import io.cdap.cdap.api.data.batch.InputFormatProvider;
import io.cdap.cdap.api.data.batch.OutputFormatProvider;
import java.io.IOException;
import java.io.Serializable;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.mapreduce.JobContext;

/** Tells CDAP which format runs a job, and hands the job to that format. */
public final class JobFormat implements InputFormatProvider, OutputFormatProvider {
  private static final String KEY = "dev.isochron.job";

  private final String className;
  private final Map<String, String> configuration;

  public JobFormat(Class<?> format, Serializable job) throws IOException {
    this.className = format.getName();
    // In Base64, because Hadoop would expand a ${...} in plain text.
    this.configuration =
        Collections.singletonMap(
            KEY, Base64.getEncoder().encodeToString(Serialization.toBytes(job)));
  }

  public static <J> J jobOf(JobContext context, Class<J> type) throws IOException {
    return Serialization.fromBytes(
        Base64.getDecoder().decode(context.getConfiguration().getRaw(KEY)), type);
  }

  @Override
  public String getInputFormatClassName() {
    return className;
  }

  @Override
  public Map<String, String> getInputFormatConfiguration() {
    return configuration;
  }

  @Override
  public String getOutputFormatClassName() {
    return className;
  }

  @Override
  public Map<String, String> getOutputFormatConfiguration() {
    return configuration;
  }
}
