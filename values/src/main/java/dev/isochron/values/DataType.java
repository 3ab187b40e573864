package dev.isochron.values;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** What a column must hold, in no database's words. */
public final class DataType implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The sorts of value. */
  public enum Family {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE,
    TEXT,
    BYTES,
    DATE,
    TIME,
    OFFSET_TIME,
    WALL_CLOCK,
    INSTANT,
    OFFSET_INSTANT,
    INTERVAL,
    UUID,
    JSON;

    public boolean hasLength() {
      return this == TEXT || this == BYTES;
    }

    public boolean hasSeconds() {
      return this == TIME || this == OFFSET_TIME || hasDayAndTime();
    }

    public boolean hasDayAndTime() {
      return this == WALL_CLOCK || this == INSTANT || this == OFFSET_INSTANT;
    }
  }

  private final Family family;
  private final int size;
  private final int scale;

  private DataType(Family family, int size, int scale) {
    this.family = family;
    this.size = size;
    this.scale = scale;
  }

  /** For a family with no size, or for no limit. */
  public static DataType of(Family family) {
    return of(family, 0);
  }

  /** See {@link #size}. */
  public static DataType of(Family family, int size) {
    return new DataType(family, size, 0);
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(Family.DECIMAL, precision, scale);
  }

  public Family family() {
    return family;
  }

  /**
   * An integer's bits with its sign, a decimal's precision, characters, bytes, or digits of a
   * second. For a decimal, text and bytes, zero is no limit.
   */
  public int size() {
    return size;
  }

  public int scale() {
    return scale;
  }

  /** Whether every value of the other type is one of this type too. */
  public boolean holds(DataType other) {
    return unionWith(other).filter(this::equals).isPresent();
  }

  /** The narrowest type that holds both. Empty if values would have to change their meaning. */
  public Optional<DataType> unionWith(DataType other) {
    if (family == other.family && family != Family.DECIMAL) {
      boolean isUnlimited = family.hasLength() && (size == 0 || other.size == 0);
      return Optional.of(of(family, isUnlimited ? 0 : Math.max(size, other.size)));
    }
    if (isExactNumber() && other.isExactNumber()) {
      int places = Math.max(scale, other.scale);
      return Optional.of(
          size == 0 || other.size == 0
              ? decimal(0, 0)
              : decimal(Math.max(wholeDigits(), other.wholeDigits()) + places, places));
    }
    if (growsInto(other)) {
      return Optional.of(other);
    }
    return other.growsInto(this) ? Optional.of(this) : Optional.empty();
  }

  private boolean growsInto(DataType other) {
    return (family == Family.FLOAT && other.family == Family.DOUBLE)
        || (family == Family.DATE && other.family == Family.WALL_CLOCK);
  }

  private boolean isExactNumber() {
    return family == Family.INTEGER || family == Family.DECIMAL;
  }

  private int wholeDigits() {
    return family == Family.INTEGER
        ? BigInteger.ONE.shiftLeft(size - 1).toString().length()
        : size - scale;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof DataType)) {
      return false;
    }
    DataType type = (DataType) other;
    return family == type.family && size == type.size && scale == type.scale;
  }

  @Override
  public int hashCode() {
    return Objects.hash(family, size, scale);
  }

  @Override
  public String toString() {
    String name = family.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return size == 0 ? name : name + "(" + size + (scale == 0 ? "" : "," + scale) + ")";
  }
}
