package dev.isochron.database.definition;

import dev.isochron.database.table.TableName;
import java.math.BigInteger;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * How a database numbers a column: an identity, an auto-increment, or a sequence as its default.
 */
public final class Identity {
  private final BigInteger next;
  private BigInteger start = BigInteger.ONE;
  private long increment = 1;
  @Nullable private Long minimum;
  @Nullable private Long maximum;
  private long cache = 1;
  private boolean cycles;
  private boolean isAlways;
  @Nullable private TableName sequence;
  private boolean isDefault;
  private boolean isShared;

  public Identity(BigInteger next) {
    this.next = next;
  }

  /** The value that the next row would get. */
  public BigInteger next() {
    return next;
  }

  public BigInteger start() {
    return start;
  }

  public Identity setStart(BigInteger value) {
    start = value;
    return this;
  }

  public long increment() {
    return increment;
  }

  public Identity setIncrement(long value) {
    increment = value;
    return this;
  }

  public Optional<Long> minimum() {
    return Optional.ofNullable(minimum);
  }

  public Identity setMinimum(@Nullable Long value) {
    minimum = value;
    return this;
  }

  public Optional<Long> maximum() {
    return Optional.ofNullable(maximum);
  }

  public Identity setMaximum(@Nullable Long value) {
    maximum = value;
    return this;
  }

  public long cache() {
    return cache;
  }

  public Identity setCache(long value) {
    cache = value;
    return this;
  }

  public boolean cycles() {
    return cycles;
  }

  public Identity setCycles(boolean value) {
    cycles = value;
    return this;
  }

  /** Whether it refuses a value that an insert gives. */
  public boolean isAlways() {
    return isAlways;
  }

  public Identity setAlways(boolean value) {
    isAlways = value;
    return this;
  }

  /** Its sequence, where that has a name. */
  public Optional<TableName> sequence() {
    return Optional.ofNullable(sequence);
  }

  public Identity setSequence(@Nullable TableName value) {
    sequence = value;
    return this;
  }

  /** Whether it is only a default that calls a sequence, as a serial column has. */
  public boolean isDefault() {
    return isDefault;
  }

  public Identity setDefault(boolean value) {
    isDefault = value;
    return this;
  }

  /** Whether the sequence is not the column's own. */
  public boolean isShared() {
    return isShared;
  }

  public Identity setShared(boolean value) {
    isShared = value;
    return this;
  }
}
