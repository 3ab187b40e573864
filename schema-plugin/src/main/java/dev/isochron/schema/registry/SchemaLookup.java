package dev.isochron.schema.registry;

import dev.isochron.fault.MessageText;
import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One schema to ask a registry for. Its text names it in errors. */
final class SchemaLookup {
  private static final Pattern CONTEXT = Pattern.compile(":\\.[^:]*:");

  private final String path;
  private final String title;
  private final String subject;

  private SchemaLookup(String path, String title, String subject) {
    this.subject = subject;
    this.path = path;
    this.title = title;
  }

  static SchemaLookup forId(int id) {
    return new SchemaLookup("/schemas/ids/" + id, "the schema with the id " + id, "");
  }

  static SchemaLookup forSubject(String subject, String version) {
    return new SchemaLookup(
        "/subjects/" + encode(subject) + "/versions/" + version,
        "version " + version + " of the subject " + MessageText.value(subject),
        subject);
  }

  /**
   * A schema that this one refers to. It is in this one's context unless it names another, and it
   * stays in use when it is soft-deleted. A negative version is the latest.
   */
  SchemaLookup reference(String name, int version) {
    Matcher context = CONTEXT.matcher(subject);
    String qualified =
        context.lookingAt() && !CONTEXT.matcher(name).lookingAt() ? context.group() + name : name;
    SchemaLookup other = forSubject(qualified, version < 0 ? "latest" : Integer.toString(version));
    return version < 0
        ? other
        : new SchemaLookup(other.path + "?deleted=true", other.title, qualified);
  }

  private static String encode(String segment) {
    try {
      String encoded = URLEncoder.encode(segment, "UTF-8").replace("+", "%20");
      return encoded.matches("\\.+") ? encoded.replace(".", "%2E") : encoded;
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException(e);
    }
  }

  String path() {
    return path;
  }

  @Override
  public String toString() {
    return title;
  }
}
