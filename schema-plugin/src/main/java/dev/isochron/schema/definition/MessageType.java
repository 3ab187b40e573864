package dev.isochron.schema.definition;

import java.io.Serializable;

/** A Protobuf definition with its descriptor set, so that a task needs no file but the data. */
public final class MessageType implements Serializable {
  private final byte[] descriptorSet;
  private final String name;
  private final boolean keepsNanos;

  public MessageType(byte[] descriptorSet, String name, boolean keepsNanos) {
    this.descriptorSet = descriptorSet;
    this.name = name;
    this.keepsNanos = keepsNanos;
  }

  public byte[] descriptorSet() {
    return descriptorSet;
  }

  public String name() {
    return name;
  }

  public boolean keepsNanos() {
    return keepsNanos;
  }
}
