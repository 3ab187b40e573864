package dev.isochron.database.stage;

import io.cdap.cdap.api.data.batch.InputFormatProvider;
import io.cdap.cdap.api.data.batch.OutputFormatProvider;
import java.io.IOException;
import java.util.Map;

/** Tells CDAP which format runs a job. */
final class JobFormat implements InputFormatProvider, OutputFormatProvider {
  private final String className;
  private final Map<String, String> configuration;

  JobFormat(Class<?> format, Job<?> job) throws IOException {
    this.className = format.getName();
    this.configuration = job.toConfiguration();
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
