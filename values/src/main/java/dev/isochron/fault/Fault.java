package dev.isochron.fault;

import dev.isochron.values.Copyable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** What is wrong, how to mend it, and the properties or the field to look at. */
public final class Fault extends Copyable<Fault> implements Serializable {
  private static final Pattern SETTING = Pattern.compile("\\{((\\w+)(?:(?:=| to )(\\w+))?)}");

  private String problem;
  private String remedy;
  private final List<String> properties;
  @Nullable private String field;
  private Category category;
  @Nullable private String sqlState;

  private Fault(String problem, String remedy, List<String> properties) {
    this.problem = problem;
    this.remedy = remedy;
    this.properties = properties;
    category = properties.isEmpty() ? Category.DATABASE : Category.SETTINGS;
  }

  /**
   * The problem and the remedy are whole sentences. For settings in a remedy, see {@link
   * SettingSpelling}.
   */
  public static Fault of(String problem, String remedy, String... properties) {
    return new Fault(problem, remedy, Arrays.asList(properties));
  }

  public static Fault ofField(String problem, String remedy, String field) {
    return of(problem, remedy).in(Category.SETTINGS).copy(fault -> fault.field = field);
  }

  public Fault in(Category other) {
    return copy(fault -> fault.category = other);
  }

  public Fault withSqlState(@Nullable String state) {
    return copy(fault -> fault.sqlState = state);
  }

  /** Puts a sentence before the problem. */
  public Fault after(String sentence) {
    return copy(fault -> fault.problem = sentence + " " + problem);
  }

  /** Adds a sentence to the problem. */
  public Fault adding(String sentence) {
    return copy(fault -> fault.problem = problem + " " + sentence);
  }

  /** With one more sentence in its remedy. */
  public Fault suggesting(String sentence) {
    return copy(fault -> fault.remedy = remedy + " " + sentence);
  }

  public Category category() {
    return category;
  }

  public Optional<String> sqlState() {
    return Optional.ofNullable(sqlState);
  }

  public String problem() {
    return problem;
  }

  /** With its settings as a stage's properties. */
  public String remedy() {
    return spelled(setting -> setting.group(1));
  }

  public String remedy(SettingSpelling spelling) {
    return spelled(setting -> spelling.spell(setting.group(2), setting.group(3)));
  }

  @SuppressWarnings("JdkObsolete") // Java 8's Matcher takes no StringBuilder
  private String spelled(Function<Matcher, String> spelling) {
    StringBuffer text = new StringBuffer();
    Matcher found = SETTING.matcher(remedy);
    while (found.find()) {
      // Other braces are part of a user's name or value.
      if (PropertyNames.ALL.contains(found.group(2))) {
        found.appendReplacement(text, Matcher.quoteReplacement(spelling.apply(found)));
      }
    }
    return found.appendTail(text).toString();
  }

  public List<String> properties() {
    return properties;
  }

  public Optional<String> field() {
    return Optional.ofNullable(field);
  }

  @Override
  public String toString() {
    return problem + " " + remedy();
  }

  Fault reworded(UnaryOperator<String> change) {
    return copy(fault -> fault.problem = change.apply(problem));
  }
}
