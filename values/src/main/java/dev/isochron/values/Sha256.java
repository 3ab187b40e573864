package dev.isochron.values;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Short names for things whose own can hold anything, secrets too. Stored marks depend on it. */
public final class Sha256 {
  private Sha256() {}

  public static String of(String... parts) {
    try {
      byte[] joined = String.join("\0", parts).getBytes(StandardCharsets.UTF_8);
      return Kind.BYTES.format(MessageDigest.getInstance("SHA-256").digest(joined));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
