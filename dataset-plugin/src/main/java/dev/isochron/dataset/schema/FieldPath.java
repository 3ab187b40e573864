package dev.isochron.dataset.schema;

import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** A field of a dataset, at any depth, for errors to name. */
public final class FieldPath {
  private final String dataset;
  private final List<String> names;

  private FieldPath(String dataset, List<String> names) {
    this.dataset = dataset;
    this.names = names;
  }

  /** The whole row. */
  public static FieldPath of(String dataset) {
    return new FieldPath(dataset, Collections.emptyList());
  }

  public FieldPath child(String name) {
    List<String> longer = new ArrayList<>(names);
    longer.add(name);
    return new FieldPath(dataset, longer);
  }

  public boolean isRow() {
    return names.isEmpty();
  }

  /** The problem completes "the field ...". */
  public FaultException wrongType(String problem, String remedy) {
    return new FaultException(Fault.ofField(this + " " + problem + ".", remedy, names.get(0)));
  }

  /** The reason completes "the value ...". */
  public FaultException unfit(@Nullable String value, String reason, String remedy) {
    return new FaultException(
        Fault.of(this + ": the value " + MessageText.value(value) + " " + reason + ".", remedy)
            .in(Category.DATA));
  }

  @Override
  public String toString() {
    return "Dataset '" + dataset + "', field '" + String.join(".", names) + "'";
  }
}
