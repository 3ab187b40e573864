package dev.isochron.support.run;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Java serialization, for objects that travel within one run and are never stored. */
public final class Serialization {
  private Serialization() {}

  public static byte[] toBytes(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  public static <T> T fromBytes(byte[] bytes, Class<T> type) throws IOException {
    return read(new ByteArrayInputStream(bytes), type);
  }

  /** Closes the stream. */
  public static <T> T read(InputStream bytes, Class<T> type) throws IOException {
    try (InputStream source = bytes;
        ObjectInputStream in = new ObjectInputStream(source)) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
