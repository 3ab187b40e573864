package dev.isochron.schema.definition;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigResolveOptions;
import dev.isochron.fault.FaultException;
import java.io.File;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the list of definitions in HOCON text, which may draw on nothing outside itself. */
public final class Hocon {
  private static final String LIST = "schemas";
  private static final String JOB = "jobConfig";
  private static final String TITLE = "The definitions";

  /** The parser can take over a hundred bytes of heap for each character. */
  private static final int MAX_LENGTH = 1 << 20;

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^(?:[^#\"\\n]|\"[^\"\\n]*+\")*?\\binclude\\s+(?:\"|\\w+\\s*\\()");

  private Hocon() {}

  /** The items of {@code schemas}, bare or inside {@code jobConfig}. */
  public static List<DefinitionValue> definitionsIn(String text) {
    ConfigObject root = parse(text);
    DefinitionObject top = new DefinitionObject(root, new KeyPath(TITLE, "", 1));
    Optional<DefinitionValue> bare = top.optional(LIST);
    Optional<DefinitionValue> inJob = top.optional(JOB).flatMap(job -> job.object().optional(LIST));
    if (!inJob.isPresent()) {
      return bare.orElseThrow(
              () ->
                  top.locationOf(LIST)
                      .fault("It is missing.", "Write schemas: [ ... ], bare or inside jobConfig."))
          .list();
    }
    // If the job has its own list, a bare one is only there to be substituted into it.
    return inJob.get().list();
  }

  private static ConfigObject parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw at(1)
          .fault(
              "They are longer than the limit of 1 MiB.",
              "Keep only the definitions that are needed.");
    }
    try {
      Config parsed =
          ConfigFactory.parseString(
              text, ConfigParseOptions.defaults().setIncluder(new NoIncludes(text)));
      if (ResolvedSize.of(parsed.root(), text) > 4.0 * MAX_LENGTH) {
        throw at(1)
            .fault(
                "With each ${...} filled in, they could be longer than the limit of 4 MiB.",
                "Use fewer keys that repeat other keys or themselves.");
      }
      return parsed
          // The rest of a job's configuration may well use the environment.
          .resolve(ConfigResolveOptions.noSystem().setAllowUnresolved(true))
          .root();
    } catch (ConfigException e) {
      // The library's message quotes the text, which may hold a secret.
      throw at(e.origin() == null ? 1 : e.origin().lineNumber())
          .fault(
              "This is not valid HOCON.",
              "Check the braces and commas, and quote text that has any of : = , # / $ @ * + ?.");
    } catch (StackOverflowError e) {
      throw at(1).fault("They are nested too deeply.", "Check the braces.");
    }
  }

  private static KeyPath at(int line) {
    return new KeyPath(TITLE, "", Math.max(line, 1));
  }

  /** Without all four interfaces, the library would follow the other sorts of include itself. */
  private static final class NoIncludes
      implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
    private final String text;

    NoIncludes(String text) {
      this.text = text;
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder fallback) {
      return this;
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
      throw fault();
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File file) {
      throw fault();
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
      throw fault();
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String resource) {
      throw fault();
    }

    private FaultException fault() {
      Matcher include = INCLUDE.matcher(text);
      int start = include.find() ? include.start() : 0;
      return at(text.substring(0, start).split("\n", -1).length)
          .fault("They cannot include other files or URLs.", "Put that text here instead.");
    }
  }
}
