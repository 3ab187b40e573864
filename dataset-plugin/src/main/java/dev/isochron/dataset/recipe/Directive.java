package dev.isochron.dataset.recipe;

import java.util.List;
import java.util.function.Function;

/** One line of a recipe, checked as far as it can be without a schema. */
public final class Directive {
  private final int line;
  private final String name;
  private final List<String> inputs;
  private final String output;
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

  public int line() {
    return line;
  }

  public String name() {
    return name;
  }

  public List<String> inputs() {
    return inputs;
  }

  public String output() {
    return output;
  }

  Computation bind(List<Operand> operands) {
    return binder.apply(operands);
  }
}
