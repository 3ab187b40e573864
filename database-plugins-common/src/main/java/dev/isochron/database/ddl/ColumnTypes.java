package dev.isochron.database.ddl;

import dev.isochron.database.table.ColumnSpec;
import dev.isochron.values.DataType;
import dev.isochron.values.DataType.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * The column types that a database offers to new columns. It starts with those of standard SQL that
 * all have.
 */
public final class ColumnTypes {
  private static final int MICROSECONDS = 6;

  /** No number, date or time takes more of an index. */
  private static final int MOST_FIXED_BYTES = 32;

  private static final int BYTES_PER_CHARACTER = 4;
  private static final int UUID_LENGTH = 36;

  /** Holds the text of any time or interval. */
  private static final int SHORT_TEXT = 80;

  private final Map<Family, Function<DataType, String>> spellings = new EnumMap<>(Family.class);
  private final Set<Family> notIndexable = EnumSet.of(Family.JSON);
  private Predicate<DataType> hasDecimal = type -> true;
  private DataType forUnlimitedDecimal = DataType.decimal(0, 0);
  private int digitsOfASecond = MICROSECONDS;
  private int keyBytes;
  private String keyTextOptions = "";

  public ColumnTypes() {
    integers("SMALLINT", "INTEGER", "BIGINT")
        .with(Family.BOOLEAN, "BOOLEAN")
        .with(Family.DECIMAL, "DECIMAL(%d,%d)")
        .with(Family.DOUBLE, "DOUBLE PRECISION")
        .with(Family.DATE, "DATE");
  }

  /** The format may use the type's size, and then its scale. */
  public ColumnTypes with(Family family, String format) {
    return with(family, type -> String.format(Locale.ROOT, format, type.size(), type.scale()));
  }

  public ColumnTypes with(Family family, Function<DataType, String> spelling) {
    spellings.put(family, spelling);
    return this;
  }

  /** The first type serves up to a length, and the second beyond it. */
  public ColumnTypes with(
      Family family, IntFunction<String> limited, int longest, String unlimited) {
    return with(
        family,
        type -> type.size() > 0 && type.size() <= longest ? limited.apply(type.size()) : unlimited);
  }

  /** For 16, 32 and 64 bits. */
  public ColumnTypes integers(String small, String medium, String large) {
    return with(
        Family.INTEGER,
        type -> {
          if (type.size() <= Short.SIZE) {
            return small;
          }
          return type.size() <= Integer.SIZE ? medium : large;
        });
  }

  /** Which decimals it has, and the one to take for a decimal with no limit. */
  public ColumnTypes decimals(Predicate<DataType> has, DataType forUnlimited) {
    hasDecimal = has;
    forUnlimitedDecimal = forUnlimited;
    return this;
  }

  public ColumnTypes digitsOfASecond(int most) {
    digitsOfASecond = most;
    return this;
  }

  /** The bytes that a key may have, and what follows the type of text in it. */
  public ColumnTypes keys(int bytes, String textOptions) {
    keyBytes = bytes;
    keyTextOptions = textOptions;
    return this;
  }

  public ColumnTypes notInKeys(Family... families) {
    notIndexable.addAll(Arrays.asList(families));
    return this;
  }

  /** The type itself if the database has it, or else the one that takes its values instead. */
  public DataType nearest(DataType wanted, boolean isIndexed) {
    Family family = wanted.family();
    if (family == Family.DECIMAL) {
      if (wanted.size() == 0) {
        return forUnlimitedDecimal;
      }
      // With a sign, a point and a zero before it.
      return hasDecimal.test(wanted) ? wanted : DataType.of(Family.TEXT, wanted.size() + 3);
    }
    if (!spellings.containsKey(family) || (isIndexed && notIndexable.contains(family))) {
      return nearest(substitute(wanted), isIndexed);
    }
    return family.hasSeconds()
        ? DataType.of(family, Math.min(wanted.size(), digitsOfASecond))
        : wanted;
  }

  private static DataType substitute(DataType type) {
    switch (type.family()) {
      case FLOAT:
        return DataType.of(Family.DOUBLE);
      case OFFSET_INSTANT:
      case WALL_CLOCK:
        return DataType.of(Family.INSTANT, type.size());
      case INSTANT:
        return DataType.of(Family.WALL_CLOCK, type.size());
      case UUID:
        return DataType.of(Family.TEXT, UUID_LENGTH);
      case JSON:
        return DataType.of(Family.TEXT);
      default:
        return DataType.of(Family.TEXT, SHORT_TEXT);
    }
  }

  /** For a type that {@link #nearest} gave. */
  public String spell(DataType type, boolean isIndexed) {
    String name = Objects.requireNonNull(spellings.get(type.family())).apply(type);
    return isIndexed && type.family() == Family.TEXT ? name + keyTextOptions : name;
  }

  /**
   * The same columns, with text and bytes that are too long for one index sharing what the others
   * leave.
   */
  public List<ColumnSpec> inOneIndex(List<ColumnSpec> columns) {
    if (keyBytes == 0) {
      return columns;
    }
    List<ColumnSpec> fitted = new ArrayList<>(columns);
    List<ColumnSpec> shortestFirst = new ArrayList<>(columns);
    shortestFirst.sort(Comparator.comparingLong(column -> bytesOf(column.type())));
    long left = keyBytes;
    for (int i = 0; i < shortestFirst.size(); i++) {
      ColumnSpec column = shortestFirst.get(i);
      DataType type = column.type();
      long share = left / (shortestFirst.size() - i);
      if (type.family().hasLength() && bytesOf(type) > share) {
        type = DataType.of(type.family(), (int) Math.max(1, share / bytesPerUnit(type)));
        fitted.set(columns.indexOf(column), column.typed(type).declared(null));
      }
      left -= bytesOf(type);
    }
    return fitted;
  }

  private static long bytesOf(DataType type) {
    if (!type.family().hasLength()) {
      return MOST_FIXED_BYTES;
    }
    return type.size() == 0 ? Long.MAX_VALUE : type.size() * bytesPerUnit(type);
  }

  private static long bytesPerUnit(DataType type) {
    return type.family() == Family.TEXT ? BYTES_PER_CHARACTER : 1;
  }
}
