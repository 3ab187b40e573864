package dev.isochron.it.standins.tds;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;

/** A request being read. Numbers are little-endian, and text is UTF-16. */
final class TdsInput {
  private static final int INT = 0x26;
  private static final int BIT = 0x68;
  private static final int DECIMAL = 0x6A;
  private static final int NUMERIC = 0x6C;
  private static final int FLOAT = 0x6D;
  private static final int VARBINARY = 0xA5;
  private static final int VARCHAR = 0xA7;
  private static final int NVARCHAR = 0xE7;
  private static final int NO_VALUE = 0xFFFF;

  private final ByteBuffer bytes;

  TdsInput(byte[] message) {
    bytes = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
  }

  boolean hasMore() {
    return bytes.hasRemaining();
  }

  int peek() {
    return Byte.toUnsignedInt(bytes.get(bytes.position()));
  }

  int oneByte() {
    return Byte.toUnsignedInt(bytes.get());
  }

  int twoBytes() {
    return Short.toUnsignedInt(bytes.getShort());
  }

  byte[] take(int count) {
    byte[] taken = new byte[count];
    bytes.get(taken);
    return taken;
  }

  /** SQL batches and calls start with headers, whose length counts itself. */
  TdsInput skipHeaders() {
    take(bytes.getInt() - Integer.BYTES);
    return this;
  }

  String restAsText() {
    return new String(take(bytes.remaining()), StandardCharsets.UTF_16LE);
  }

  /** The value of a call's next parameter. */
  Object parameter() {
    name();
    oneByte(); // the status
    return type().get();
  }

  /**
   * Reads a type's description, and gives the reader of its values. Only the types that Isochron
   * should send are known.
   */
  Supplier<Object> type() {
    int type = oneByte();
    switch (type) {
      case INT, BIT, FLOAT:
        oneByte();
        return () -> number(type, take(oneByte()));
      case DECIMAL, NUMERIC:
        take(2); // the greatest length and the precision
        int scale = oneByte();
        return () -> decimal(take(oneByte()), scale);
      case VARBINARY:
        int greatest = twoBytes();
        return () -> variable(greatest);
      case VARCHAR:
        return text(StandardCharsets.US_ASCII);
      case NVARCHAR:
        return text(StandardCharsets.UTF_16LE);
      default:
        throw new IllegalArgumentException("A value of type 0x" + Integer.toHexString(type));
    }
  }

  private Supplier<Object> text(Charset charset) {
    int greatest = twoBytes();
    take(TdsTypes.COLLATION.length);
    return () -> {
      byte[] text = variable(greatest);
      return text == null ? null : new String(text, charset);
    };
  }

  /** A name, after its length in characters. */
  String name() {
    return new String(take(2 * oneByte()), StandardCharsets.UTF_16LE);
  }

  private static Object number(int type, byte[] value) {
    if (value.length == 0) {
      return null;
    }
    ByteBuffer buffer = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
    if (type == FLOAT) {
      return value.length == Float.BYTES ? (double) buffer.getFloat() : buffer.getDouble();
    }
    return type == BIT
        ? (Object) (value[0] != 0)
        : (Object) new BigInteger(TdsTypes.reversed(value)).longValueExact();
  }

  /** A sign, where 1 is plus, and then the digits. */
  private static BigDecimal decimal(byte[] value, int scale) {
    if (value.length == 0) {
      return null;
    }
    byte[] size = TdsTypes.reversed(Arrays.copyOfRange(value, 1, value.length));
    return new BigDecimal(new BigInteger(value[0] == 1 ? 1 : -1, size), scale);
  }

  /** A MAX type comes in chunks, after its whole length. */
  private byte[] variable(int greatest) {
    if (greatest != NO_VALUE) {
      int length = twoBytes();
      return length == NO_VALUE ? null : take(length);
    }
    if (bytes.getLong() == -1) {
      return null;
    }
    TdsOutput whole = new TdsOutput();
    for (int length = bytes.getInt(); length != 0; length = bytes.getInt()) {
      whole.bytes(take(length));
    }
    return whole.toByteArray();
  }
}
