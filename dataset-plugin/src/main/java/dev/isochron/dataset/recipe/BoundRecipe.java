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
  private final List<Step> steps = new ArrayList<>();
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
        if (Collections.disjoint(unknown, directive.inputs)) {
          steps.add(new Step(directive));
        } else {
          unknown.add(directive.output);
        }
      } catch (BadLineException e) {
        faults.add(e.at(directive.line));
        unknown.add(directive.output);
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
    for (Step step : steps) {
      values[step.target] = step.run(values, listener);
    }
    StructuredRecord.Builder record = StructuredRecord.builder(output);
    for (int i = 0; i < values.length; i++) {
      record.set(names.get(i), values[i]);
    }
    return record.build();
  }

  /** A directive, bound to the positions and the types that its fields have at its line. */
  private final class Step {
    final int target;
    private final Directive directive;
    private final int[] inputs;
    private final List<Schema> inputTypes;
    private final Computation computation;

    /** Adds the directive's output to the recipe's fields, or changes its type there. */
    Step(Directive directive) {
      this.directive = directive;
      inputs = directive.inputs.stream().mapToInt(BoundRecipe.this::indexOf).toArray();
      inputTypes = IntStream.of(inputs).mapToObj(types::get).collect(Collectors.toList());
      List<Operand> operands = new ArrayList<>();
      IntStream.of(inputs).forEach(i -> operands.add(new Operand(names.get(i), types.get(i))));
      computation = directive.bind(operands);
      boolean isNullable =
          policy == ValueRules.OnInvalidValue.NULL
              || inputTypes.stream().anyMatch(Schema::isNullable);
      Schema type = Schemas.nullableIf(isNullable, computation.type);
      if (!names.contains(directive.output)) {
        names.add(directive.output);
        types.add(type);
      }
      target = names.indexOf(directive.output);
      types.set(target, type);
    }

    @Nullable
    Object run(Object[] values, ValueListener listener) {
      Object[] operands = new Object[inputs.length];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = values[inputs[i]];
        if (operands[i] == null) {
          return null;
        }
      }
      try {
        Object result = computation.apply(operands, context);
        if (context.takeTruncated()) {
          listener.truncated(directive.output);
        }
        return result;
      } catch (UnfitValueException e) {
        context.takeTruncated();
        if (e.isPrecisionLoss()) {
          throw unfit(operands, e);
        }
        listener.invalid(directive.output);
        if (policy == ValueRules.OnInvalidValue.NULL) {
          return null;
        }
        throw unfit(operands, e);
      }
    }

    private FaultException unfit(Object[] operands, UnfitValueException failure) {
      String values =
          IntStream.range(0, operands.length)
              .mapToObj(i -> FieldCodec.of(inputTypes.get(i)).get().describe(operands[i]))
              .map(MessageText::value)
              .collect(Collectors.joining(" or "));
      String problem =
          String.format(
              "Line %s of the recipe, field '%s': the value %s %s.",
              directive.line, String.join("' or '", directive.inputs), values, failure.reason());
      if (failure.isPrecisionLoss()) {
        return new FaultException(
            Fault.of(problem, failure.remedy().get(), PropertyNames.ON_PRECISION_LOSS)
                .in(Category.DATA));
      }
      String first =
          directive.name.equals("parse-as-date")
              ? "Give parse-as-simple-date its pattern"
              : "Correct it";
      return new FaultException(
          Fault.of(problem, first + ", or set onInvalidValue to null or error.").in(Category.DATA));
    }
  }
}
