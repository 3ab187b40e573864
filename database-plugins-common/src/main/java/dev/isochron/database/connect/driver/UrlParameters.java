package dev.isochron.database.connect.driver;

import dev.isochron.fault.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL of the form {@code scheme://user:password@host/path?name=value}, taken apart. */
public final class UrlParameters {
  private static final Pattern CREDENTIALS = Pattern.compile("//([^/:@?]*)(?::([^/?]*))?@");

  private static final Pattern START_OF_PARAMETERS = Pattern.compile("\\?|;(?=\\w+=)");

  private final String bareUrl;
  private final Map<String, String> parameters = new LinkedHashMap<>();

  public UrlParameters(String url, UrlSyntax syntax) {
    // People bring the semicolons of other drivers' URLs, with a password after them.
    Matcher start = START_OF_PARAMETERS.matcher(url);
    int query = start.find() ? start.start() : -1;
    String address = query < 0 ? url : url.substring(0, query);
    Matcher credentials = CREDENTIALS.matcher(address);
    if (credentials.find()) {
      parameters.put("user", Secrets.percentDecode(credentials.group(1)));
      if (credentials.group(2) != null) {
        parameters.put("password", Secrets.percentDecode(credentials.group(2)));
      }
      address = credentials.replaceFirst("//");
    }
    bareUrl = address;
    if (query >= 0) {
      for (String pair :
          url.substring(query + 1).split(url.charAt(query) == ';' ? ";" : syntax.separator(), -1)) {
        String[] parts = pair.split("=", 2);
        if (!parts[0].isEmpty()) {
          parameters.put(syntax.decode(parts[0]), parts.length == 2 ? syntax.decode(parts[1]) : "");
        }
      }
    }
  }

  public String bareUrl() {
    return bareUrl;
  }

  public Map<String, String> parameters() {
    return parameters;
  }
}
