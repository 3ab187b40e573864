package dev.isochron.dataset.recipe;

import io.cdap.cdap.etl.api.lineage.field.FieldOperation;
import io.cdap.cdap.etl.api.lineage.field.FieldTransformOperation;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One line of a recipe, checked as far as it can be without a schema. */
final class Directive {
  final int line;
  final String name;
  final List<String> inputs;
  final String output;
  private final Function<List<Operand>, Computation> binder;

  Directive(
      int line,
      String name,
      List<String> inputs,
      String output,
      Function<List<Operand>, Computation> binder) {
    this.line = line;
    this.name = name;
    this.inputs = inputs;
    this.output = output;
    this.binder = binder;
  }

  FieldOperation lineage() {
    List<String> read = inputs.stream().distinct().collect(Collectors.toList());
    return new FieldTransformOperation("Line " + line, "Applied " + name + ".", read, output);
  }

  Computation bind(List<Operand> operands) {
    return binder.apply(operands);
  }
}
