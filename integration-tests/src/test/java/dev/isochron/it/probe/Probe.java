package dev.isochron.it.probe;

import io.cdap.cdap.api.annotation.Name;
import io.cdap.cdap.api.annotation.Plugin;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.etl.api.Emitter;
import io.cdap.cdap.etl.api.PipelineConfigurer;
import io.cdap.cdap.etl.api.StageConfigurer;
import io.cdap.cdap.etl.api.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A transform that writes down each record as the pipeline holds it, and passes it on. It has no
 * nested classes, which CDAP cannot scan when they are compiled for Java 17.
 */
@Plugin(type = Transform.PLUGIN_TYPE)
@Name("Probe")
public final class Probe extends Transform<StructuredRecord, StructuredRecord> {
  private final ProbeConfig config;

  public Probe(ProbeConfig config) {
    this.config = config;
  }

  @Override
  public void configurePipeline(PipelineConfigurer configurer) {
    StageConfigurer stage = configurer.getStageConfigurer();
    stage.setOutputSchema(stage.getInputSchema());
  }

  @Override
  public void transform(StructuredRecord record, Emitter<StructuredRecord> emitter)
      throws IOException {
    List<String> values = new ArrayList<>();
    for (Schema.Field field : record.getSchema().getFields()) {
      Object value = record.get(field.getName());
      values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "" + value);
    }
    Files.writeString(
        Path.of(config.file),
        String.join("|", values) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    emitter.emit(record);
  }
}
