package dev.isochron.schema.registry;

import dev.isochron.database.fault.Shown;
import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;

/** One schema to ask a registry for. Its text names it in errors. */
final class Lookup {
  private final String path;
  private final String title;

  private Lookup(String path, String title) {
    this.path = path;
    this.title = title;
  }

  static Lookup forId(int id) {
    return new Lookup("/schemas/ids/" + id, "the schema with the id " + id);
  }

  static Lookup forSubject(String subject, String version) {
    return new Lookup(
        "/subjects/" + encode(subject) + "/versions/" + version,
        "version " + version + " of the subject " + Shown.value(subject));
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
