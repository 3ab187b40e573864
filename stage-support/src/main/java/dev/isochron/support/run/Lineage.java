package dev.isochron.support.run;

import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import io.cdap.cdap.api.data.schema.Schema;
import io.cdap.cdap.api.dataset.DatasetManagementException;
import io.cdap.cdap.api.lineage.field.EndPoint;
import io.cdap.cdap.etl.api.batch.BatchContext;
import io.cdap.cdap.etl.api.lineage.field.FieldReadOperation;
import io.cdap.cdap.etl.api.lineage.field.FieldWriteOperation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The external dataset that stands for a source or a sink, and what is done to its fields. */
public final class Lineage {
  private static final Pattern NOT_IN_A_DATASET_NAME = Pattern.compile("[^A-Za-z0-9_.$-]");

  private final Optional<String> referenceName;

  public Lineage(StageProperties properties) {
    referenceName = check(properties);
  }

  /** Gives referenceName, if it is set and valid. */
  public static Optional<String> check(StageProperties properties) {
    return properties.parsed(
        PropertyNames.REFERENCE_NAME,
        "Use only letters, digits and the characters _ . $ -",
        name -> NOT_IN_A_DATASET_NAME.matcher(name).find() ? null : name);
  }

  public static String datasetName(String text) {
    return NOT_IN_A_DATASET_NAME.matcher(text).replaceAll("_");
  }

  /** Gives the dataset's name. */
  public String recordRead(BatchContext context, String origin, Schema schema)
      throws DatasetManagementException {
    String name = dataset(context);
    List<String> fields =
        schema.getFields().stream().map(Schema.Field::getName).collect(Collectors.toList());
    context.record(
        Collections.singletonList(
            new FieldReadOperation(
                "Read",
                "Read from " + origin + ".",
                EndPoint.of(context.getNamespace(), name),
                fields)));
    return name;
  }

  /** Gives the dataset's name. There are no fields while the input's schema is unknown. */
  public String recordWrite(BatchContext context, String table, List<String> fields)
      throws DatasetManagementException {
    String name = dataset(context);
    if (!fields.isEmpty()) {
      context.record(
          Collections.singletonList(
              new FieldWriteOperation(
                  "Write",
                  "Wrote to table '" + table + "'.",
                  EndPoint.of(context.getNamespace(), name),
                  fields)));
    }
    return name;
  }

  private String dataset(BatchContext context) throws DatasetManagementException {
    return ExternalDataset.create(
        context, referenceName.orElse(datasetName(context.getStageName())));
  }
}
