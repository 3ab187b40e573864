package dev.isochron.database.ddl;

import dev.isochron.database.table.TableSpec;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fault.MessageText;
import dev.isochron.fault.PropertyNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The table properties that a database takes, each with the form of its values. No other text gets
 * into SQL unquoted.
 */
public final class TableProperties {
  public static final String ANY_TEXT = "[^\\x00]*";
  public static final String WORD = "\\w+";

  private final Map<String, Pattern> forms = new TreeMap<>();

  /** The form is a regular expression, which ignores case. */
  public TableProperties allowing(String name, String form) {
    forms.put(name, Pattern.compile(form, Pattern.CASE_INSENSITIVE));
    return this;
  }

  public void check(TableSpec table) {
    List<Fault> faults = new ArrayList<>();
    table
        .properties()
        .forEach(
            (name, value) -> {
              Pattern form = forms.get(name);
              if (form == null) {
                faults.add(
                    Fault.of(
                        "There is no table property "
                            + MessageText.value(name)
                            + " on this database.",
                        forms.isEmpty()
                            ? "Isochron sets none here."
                            : "Use any of " + forms.keySet() + ".",
                        PropertyNames.TABLE_PROPERTIES));
              } else if (!form.matcher(value).matches()) {
                faults.add(
                    Fault.of(
                        "The table property '"
                            + name
                            + "' cannot be "
                            + MessageText.value(value)
                            + ".",
                        "Give one of the values that the database's manual lists.",
                        PropertyNames.TABLE_PROPERTIES));
              }
            });
    FaultException.throwIfAny(faults);
  }
}
