package dev.isochron.transfer.compare;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** One spelling for a JSON document, since each server has its own. */
final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();
  private static final int MOST_PLAIN_ZEROS = 20;

  private JsonText() {}

  /** Text that is not one document, or that repeats a key, stays as it is. */
  static String normalize(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == null) {
        return text;
      }
      String normal = value(parser);
      return parser.nextToken() == null ? normal : text;
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return text;
    }
  }

  private static String value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return token == JsonToken.START_OBJECT ? object(parser) : array(parser);
    }
    if (token.isNumeric()) {
      return number(parser.getText());
    }
    return token == JsonToken.VALUE_STRING ? quoted(parser.getText()) : parser.getText();
  }

  private static String object(JsonParser parser) throws IOException {
    Map<String, String> members = new TreeMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      if (members.put(name, quoted(name) + ":" + value(parser)) != null) {
        throw new JsonParseException(parser, "A key is repeated");
      }
    }
    return "{" + String.join(",", members.values()) + "}";
  }

  private static String array(JsonParser parser) throws IOException {
    StringBuilder elements = new StringBuilder("[");
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.append(elements.length() == 1 ? "" : ",").append(value(parser));
    }
    return elements.append(']').toString();
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  private static String number(String text) {
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    if (number.signum() == 0 && text.startsWith("-")) {
      return "-0";
    }
    return Math.abs((long) number.scale()) <= MOST_PLAIN_ZEROS
        ? number.toPlainString()
        : number.toString();
  }
}
