package dev.isochron.transfer.compare;

/**
 * SipHash-2-4 with a 128-bit result, for messages of whole 64-bit words. The JDK has no keyed hash
 * that is as quick on short messages. One instance serves one thread.
 */
final class SipHash {
  private final long key0;
  private final long key1;
  private long v0;
  private long v1;
  private long v2;
  private long v3;
  private long words;

  /** The halves of the last result. */
  long low;

  long high;

  SipHash(long key0, long key1) {
    this.key0 = key0;
    this.key1 = key1;
    reset();
  }

  private void reset() {
    v0 = key0 ^ 0x736f6d6570736575L;
    v1 = key1 ^ 0x646f72616e646f6dL ^ 0xee;
    v2 = key0 ^ 0x6c7967656e657261L;
    v3 = key1 ^ 0x7465646279746573L;
    words = 0;
  }

  void add(long word) {
    v3 ^= word;
    rounds(2);
    v0 ^= word;
    words++;
  }

  /** Sets the result, and starts a new message. */
  void finish() {
    add((words * Long.BYTES) << 56);
    v2 ^= 0xee;
    rounds(4);
    low = v0 ^ v1 ^ v2 ^ v3;
    v1 ^= 0xdd;
    rounds(4);
    high = v0 ^ v1 ^ v2 ^ v3;
    reset();
  }

  private void rounds(int count) {
    for (int round = 0; round < count; round++) {
      v0 += v1;
      v2 += v3;
      v1 = Long.rotateLeft(v1, 13) ^ v0;
      v3 = Long.rotateLeft(v3, 16) ^ v2;
      v0 = Long.rotateLeft(v0, 32) + v3;
      v2 += v1;
      v1 = Long.rotateLeft(v1, 17) ^ v2;
      v3 = Long.rotateLeft(v3, 21) ^ v0;
      v2 = Long.rotateLeft(v2, 32);
    }
  }
}
