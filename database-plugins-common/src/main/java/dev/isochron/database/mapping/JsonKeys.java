package dev.isochron.database.mapping;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.isochron.fault.MessageText;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.UnfitValueException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** For a server that parses a JSON document, and keeps only one of an object's equal keys. */
public final class JsonKeys {
  private JsonKeys() {}

  public static String requireDistinct(String json, ConversionContext context)
      throws UnfitValueException {
    Deque<Set<String>> objects = new ArrayDeque<>();
    try (JsonReader reader = new JsonReader(new StringReader(json))) {
      // Some servers take keys without quotes.
      reader.setLenient(true);
      for (JsonToken token = reader.peek();
          token != JsonToken.END_DOCUMENT;
          token = reader.peek()) {
        switch (token) {
          case BEGIN_OBJECT:
            reader.beginObject();
            objects.push(new HashSet<>());
            break;
          case END_OBJECT:
            reader.endObject();
            objects.pop();
            break;
          case BEGIN_ARRAY:
            reader.beginArray();
            break;
          case END_ARRAY:
            reader.endArray();
            break;
          case NAME:
            String key = reader.nextName();
            if (!objects.element().add(key)) {
              throw UnfitValueException.invalid(
                  "has the key " + MessageText.value(key) + " twice, and the type would keep one");
            }
            break;
          default:
            reader.skipValue();
        }
      }
      return json;
    } catch (IOException | NumberFormatException e) {
      // The server says better what is wrong with it.
      return json;
    }
  }
}
