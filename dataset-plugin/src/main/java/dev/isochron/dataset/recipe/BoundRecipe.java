package dev.isochron.dataset.recipe;

import dev.isochron.dataset.schema.Schemas;
import dev.isochron.fault.Category;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueListener;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** A recipe, ready for the records of one schema. Not thread-safe. */
public final class BoundRecipe {
  private final ConversionContext context;
  private final ValueRules.OnInvalidValue policy;
  private final List<String> names;
  private final List<Schema> types = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();
  private final int inputCount;
  private final Schema output;

  BoundRecipe(List<Directive> directives, Schema input, ValueRules rules) {
    context = new ConversionContext(rules);
    policy = rules.onInvalidValue();
    names = new ArrayList<>(Schemas.namesOf(input));
    inputCount = names.size();
    input.getFields().forEach(field -> types.add(field.getSchema()));
    List<Fault> faults = new ArrayList<>();
    Set<String> unknown = new HashSet<>();
    for (Directive directive : directives) {
      try {
        // A line that builds on a bad one would only repeat its fault.
        if (Collections.disjoint(unknown, directive.inputs())) {
          add(directive);
        } else {
          unknown.add(directive.output());
        }
      } catch (BadLineException e) {
        faults.add(e.at(directive.line()));
        unknown.add(directive.output());
      }
    }
    FaultException.throwIfAny(faults);
    output =
        Schema.recordOf(
            input.getRecordName(),
            IntStream.range(0, names.size())
                .mapToObj(i -> Schema.Field.of(names.get(i), types.get(i)))
                .collect(Collectors.toList()));
  }

  private void add(Directive directive) {
    int[] inputs = directive.inputs().stream().mapToInt(this::indexOf).toArray();
    List<Schema> inputTypes =
        IntStream.of(inputs).mapToObj(types::get).collect(Collectors.toList());
    Computation computation =
        directive.bind(
            IntStream.of(inputs)
                .mapToObj(i -> new Operand(names.get(i), types.get(i)))
                .collect(Collectors.toList()));
    Schema type =
        Schemas.nullableIf(
            policy == ValueRules.OnInvalidValue.NULL
                || inputTypes.stream().anyMatch(Schema::isNullable),
            computation.type());
    if (!names.contains(directive.output())) {
      names.add(directive.output());
      types.add(type);
    }
    int target = names.indexOf(directive.output());
    types.set(target, type);
    lines.add(new Line(directive, computation, inputs, inputTypes, target));
  }

  private int indexOf(String name) {
    if (!names.contains(name)) {
      throw new BadLineException(
          "there is no field " + MessageText.value(name),
          "Use one of: " + String.join(", ", names) + ".");
    }
    return names.indexOf(name);
  }

  public Schema output() {
    return output;
  }

  /**
   * Throws a {@link FaultException} for a bad value, unless the policy makes it null, and for
   * digits that the rules do not let it drop.
   */
  public StructuredRecord apply(StructuredRecord input, ValueListener listener) {
    Object[] values = new Object[names.size()];
    for (int i = 0; i < inputCount; i++) {
      values[i] = input.get(names.get(i));
    }
    for (Line physical : lines) {
      values[physical.target] = run(physical, values, listener);
    }
    StructuredRecord.Builder record = StructuredRecord.builder(output);
    for (int i = 0; i < values.length; i++) {
      record.set(names.get(i), values[i]);
    }
    return record.build();
  }

  @Nullable
  private Object run(Line physical, Object[] values, ValueListener listener) {
    Object[] operands = new Object[physical.inputs.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = values[physical.inputs[i]];
      if (operands[i] == null) {
        return null;
      }
    }
    try {
      Object result = physical.computation.apply(operands, context);
      if (context.takeTruncated()) {
        listener.truncated(physical.directive.output());
      }
      return result;
    } catch (UnfitValueException e) {
      context.takeTruncated();
      if (e.isPrecisionLoss()) {
        throw physical.unfit(operands, e);
      }
      listener.invalid(physical.directive.output());
      if (policy == ValueRules.OnInvalidValue.NULL) {
        return null;
      }
      throw physical.unfit(operands, e);
    }
  }

  private static final class Line {
    final Directive directive;
    final Computation computation;
    final int[] inputs;
    final List<Schema> inputTypes;
    final int target;

    Line(
        Directive directive,
        Computation computation,
        int[] inputs,
        List<Schema> inputTypes,
        int target) {
      this.directive = directive;
      this.computation = computation;
      this.inputs = inputs;
      this.inputTypes = inputTypes;
      this.target = target;
    }

    FaultException unfit(Object[] operands, UnfitValueException failure) {
      String values =
          IntStream.range(0, operands.length)
              .mapToObj(
                  i ->
                      MessageText.value(
                          FieldCodec.of(inputTypes.get(i)).get().describe(operands[i])))
              .collect(Collectors.joining(" or "));
      String problem =
          "Line "
              + directive.line()
              + " of the recipe, field '"
              + String.join("' or '", directive.inputs())
              + "': the value "
              + values
              + " "
              + failure.reason()
              + ".";
      if (failure.isPrecisionLoss()) {
        return new FaultException(
            Fault.of(problem, failure.remedy().get(), PropertyNames.ON_PRECISION_LOSS)
                .in(Category.DATA));
      }
      String first =
          directive.name().equals("parse-as-date")
              ? "Give parse-as-simple-date its pattern"
              : "Correct it";
      return new FaultException(
          Fault.of(problem, first + ", or set onInvalidValue to null or error.").in(Category.DATA));
    }
  }
}
