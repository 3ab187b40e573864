package dev.isochron.values;

import java.math.BigInteger;

/** Bytes as hex and as unsigned numbers. */
final class Binary {
  private Binary() {}

  static String toHex(byte[] bytes) {
    StringBuilder hex = new StringBuilder(bytes.length * 2);
    for (byte b : bytes) {
      hex.append(Character.forDigit((b >> 4) & 0xf, 16)).append(Character.forDigit(b & 0xf, 16));
    }
    return hex.toString();
  }

  static byte[] parseHex(String hex) throws UnfitValueException {
    if (hex.length() % 2 != 0) {
      throw notHex();
    }
    byte[] bytes = new byte[hex.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (digit(hex.charAt(2 * i)) << 4 | digit(hex.charAt(2 * i + 1)));
    }
    return bytes;
  }

  private static int digit(char c) throws UnfitValueException {
    int digit = c < 128 ? Character.digit(c, 16) : -1;
    if (digit < 0) {
      throw notHex();
    }
    return digit;
  }

  private static UnfitValueException notHex() {
    return UnfitValueException.invalid("is not hex, two digits a byte");
  }

  static byte[] unsigned(long value) throws UnfitValueException {
    if (value < 0) {
      throw UnfitValueException.invalid("is negative");
    }
    return BigInteger.valueOf(value).toByteArray();
  }
}
