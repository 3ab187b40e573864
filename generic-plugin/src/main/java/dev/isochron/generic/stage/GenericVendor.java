package dev.isochron.generic.stage;

import dev.isochron.database.connect.login.ConnectionSpec;
import dev.isochron.database.read.ReadSpec;
import dev.isochron.database.stage.format.DatabaseInputFormat;
import dev.isochron.database.stage.format.DatabaseOutputFormat;
import dev.isochron.database.stage.format.DatabaseSplit;
import dev.isochron.database.stage.setup.Vendor;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.PropertyNames;
import dev.isochron.support.properties.StageProperties;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What this artifact adds to the common stages. CDAP loads the nested classes by name. */
public final class GenericVendor implements Vendor {
  @Override
  public Optional<ConnectionSpec.Builder> connection(StageProperties properties) {
    return GenericConnectionConfig.read(properties);
  }

  @Override
  public void refine(ReadSpec read, StageProperties properties) {
    String nameCase = properties.choice("columnNameCase", "No change", "UPPER", "lower").orElse("");
    Optional<Pattern> pattern =
        properties.parsed("patternToReplace", "Use a regular expression.", Pattern::compile);
    String replacement = properties.exactText("replaceWith").orElse("");
    read.fieldNaming(
        label -> {
          String name = pattern.map(p -> replace(p.matcher(label), replacement)).orElse(label);
          if (nameCase.equals("UPPER")) {
            return name.toUpperCase(Locale.ROOT);
          }
          return nameCase.equals("lower") ? name.toLowerCase(Locale.ROOT) : name;
        });
  }

  private static String replace(Matcher label, String replacement) {
    try {
      return label.replaceAll(replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new FaultException(
          "replaceWith does not suit patternToReplace: " + e.getMessage() + ".",
          "Refer only to groups that the pattern has, and write \\$ for a dollar sign.",
          "replaceWith");
    }
  }

  @Override
  public UnaryOperator<WritePlan> writeOptions(StageProperties properties) {
    List<String> fields = properties.list(PropertyNames.COLUMNS);
    return plan -> plan.only(fields);
  }

  @Override
  public boolean commitsEachStatement(StageProperties properties) {
    return properties.text("enableAutoCommit").filter("true"::equalsIgnoreCase).isPresent();
  }

  @Override
  public String driverPluginType(StageProperties properties) {
    return properties.text(PropertyNames.JDBC_PLUGIN_TYPE).orElse("jdbc");
  }

  @Override
  public String propertyFor(String commonName, StageProperties properties) {
    return Arrays.asList(PropertyNames.HOST, PropertyNames.PORT, PropertyNames.DATABASE)
            .contains(commonName)
        ? GenericConnectionConfig.CONNECTION_STRING
        : commonName;
  }

  @Override
  public Class<Input> inputFormat() {
    return Input.class;
  }

  @Override
  public Class<Output> outputFormat() {
    return Output.class;
  }

  public static final class Input extends DatabaseInputFormat {
    @Override
    protected DatabaseSplit newSplit() {
      return new Part();
    }
  }

  public static final class Part extends DatabaseSplit {}

  public static final class Output extends DatabaseOutputFormat {}
}
