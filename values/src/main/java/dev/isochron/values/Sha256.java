package dev.isochron.values;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, for short names and fingerprints. Stored watermarks depend on it. */
public final class Sha256 {
  private Sha256() {}

  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  /** In hex. It stands for names that can hold anything, secrets too. */
  public static String of(String... parts) {
    return Kind.BYTES.format(
        newDigest().digest(String.join("\0", parts).getBytes(StandardCharsets.UTF_8)));
  }
}
