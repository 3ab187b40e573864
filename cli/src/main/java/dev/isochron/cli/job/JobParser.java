package dev.isochron.cli.job;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigParseOptions;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Parses a job file's HOCON, which may use environment variables and may include nothing. */
final class JobParser {
  private JobParser() {}

  /** The library's own messages are dropped: they quote the text, which may hold a secret. */
  static JobValue parse(Path file) {
    ConfigParseOptions options = ConfigParseOptions.defaults().setIncluder(noIncludes());
    try {
      return new JobValue(
          "", ConfigFactory.parseString(Files.readString(file), options).resolve().root());
    } catch (CharacterCodingException e) {
      throw new JobException(-1, "It is not in UTF-8.");
    } catch (IOException e) {
      throw new JobException(-1, file + " cannot be read. Check the path of --job.");
    } catch (ConfigException.UnresolvedSubstitution e) {
      throw new JobException(
          lineOf(e),
          "A ${...} names neither a key of the file nor an environment variable that is set.");
    } catch (ConfigException e) {
      throw new JobException(
          lineOf(e),
          "This is not valid HOCON. Check the braces and commas, and put URLs, patterns and SQL in double quotes.");
    }
  }

  private static int lineOf(ConfigException failure) {
    return failure.origin() == null ? -1 : failure.origin().lineNumber();
  }

  /** Without all four interfaces, the library would follow the other sorts of include itself. */
  private static ConfigIncluder noIncludes() {
    Class<?>[] sorts = {
      ConfigIncluder.class,
      ConfigIncluderFile.class,
      ConfigIncluderURL.class,
      ConfigIncluderClasspath.class
    };
    return (ConfigIncluder)
        Proxy.newProxyInstance(
            JobParser.class.getClassLoader(),
            sorts,
            (includer, method, arguments) -> {
              if (method.getName().equals("withFallback")) {
                return includer;
              }
              throw new JobException(
                  -1, "It cannot include other files or URLs. Put that text in it.");
            });
  }
}
