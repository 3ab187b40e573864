package dev.isochron.database.catalog;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.database.table.ColumnSpec;
import dev.isochron.fault.Fault;
import dev.isochron.fault.FaultException;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.ConversionContext;
import dev.isochron.values.DataType;
import dev.isochron.values.DataType.Family;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a field or an existing column holds. */
public final class DataTypes {
  private static final int MILLISECONDS = 3;
  private static final int MICROSECONDS = 6;
  private static final int NANOSECONDS = 9;

  /** A greater length is that of a type, and no limit that anyone chose. */
  private static final int LONGEST_CHOSEN = 65_535;

  private static final Map<Kind<?>, Family> FAMILIES = new HashMap<>();

  static {
    FAMILIES.put(Kind.BOOLEAN, Family.BOOLEAN);
    FAMILIES.put(Kind.INTEGER, Family.INTEGER);
    FAMILIES.put(Kind.YEAR, Family.INTEGER);
    FAMILIES.put(Kind.DECIMAL, Family.DECIMAL);
    FAMILIES.put(Kind.FLOAT, Family.FLOAT);
    FAMILIES.put(Kind.DOUBLE, Family.DOUBLE);
    FAMILIES.put(Kind.BYTES, Family.BYTES);
    FAMILIES.put(Kind.BITS, Family.BYTES);
    FAMILIES.put(Kind.DATE, Family.DATE);
    FAMILIES.put(Kind.TIME, Family.TIME);
    FAMILIES.put(Kind.ELAPSED, Family.TIME);
    FAMILIES.put(Kind.OFFSET_TIME, Family.OFFSET_TIME);
    FAMILIES.put(Kind.WALL_CLOCK, Family.WALL_CLOCK);
    FAMILIES.put(Kind.INSTANT, Family.INSTANT);
    FAMILIES.put(Kind.OFFSET_INSTANT, Family.OFFSET_INSTANT);
    FAMILIES.put(Kind.ZONED_INSTANT, Family.OFFSET_INSTANT);
    FAMILIES.put(Kind.INTERVAL, Family.INTERVAL);
  }

  private DataTypes() {}

  /** Fails with every field that no column can hold. */
  public static List<ColumnSpec> columnsFor(List<Schema.Field> fields) {
    List<ColumnSpec> columns = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    for (Schema.Field field : fields) {
      Schema schema = field.getSchema();
      Optional<DataType> type = of(schema);
      if (type.isPresent()) {
        columns.add(new ColumnSpec(field.getName(), type.get(), schema.isNullable()));
      } else {
        faults.add(
            Fault.ofField(
                "The field '"
                    + field.getName()
                    + "' is of type "
                    + FieldCodec.nameOf(schema)
                    + ", which no column holds.",
                "Flatten it, or turn it into a string.",
                field.getName()));
      }
    }
    FaultException.throwIfAny(faults);
    return columns;
  }

  /** Empty for records, arrays, maps, unions and the null type. */
  public static Optional<DataType> of(Schema field) {
    Schema schema = field.isNullable() ? field.getNonNullable() : field;
    return FieldCodec.of(schema)
        .map(
            type -> {
              Family family = FAMILIES.getOrDefault(type.kind(), Family.TEXT);
              if (family == Family.DECIMAL) {
                return decimal(schema);
              }
              if (family == Family.INTEGER) {
                return DataType.of(
                    family, schema.getType() == Schema.Type.INT ? Integer.SIZE : Long.SIZE);
              }
              boolean inMillis =
                  schema.getLogicalType() == Schema.LogicalType.TIME_MILLIS
                      || schema.getLogicalType() == Schema.LogicalType.TIMESTAMP_MILLIS;
              return family.hasSeconds()
                  ? DataType.of(family, inMillis ? MILLISECONDS : MICROSECONDS)
                  : DataType.of(family);
            });
  }

  /** Empty for a type that the dialect does not know. */
  public static Optional<DataType> of(Database database, Column column) {
    return database
        .dialect()
        .types()
        .map(column)
        .map(
            mapping -> {
              if (!mapping.kind().equals(Kind.TYPED_TEXT)) {
                return of(column, mapping);
              }
              if (column.typeName().matches("uuid|uniqueidentifier")) {
                return DataType.of(Family.UUID);
              }
              return DataType.of(database.ddl().isJson(column) ? Family.JSON : Family.TEXT);
            });
  }

  /**
   * Ranges and digits are learnt from what the mapping lets in, since catalogs do not tell them
   * all.
   */
  private static DataType of(Column column, ColumnMapping<?> mapping) {
    Family family = FAMILIES.getOrDefault(mapping.kind(), Family.TEXT);
    switch (family) {
      case INTEGER:
        return DataType.of(family, mapping.kind().equals(Kind.YEAR) ? Short.SIZE : bits(mapping));
      case DECIMAL:
        return decimal(mapping.infer(false, ValueRules.DEFAULT));
      case TEXT:
      case BYTES:
        return DataType.of(
            family,
            mapping.kind().equals(Kind.BITS)
                ? (column.precision() + 7) / Byte.SIZE
                : length(column));
      case TIME:
        return DataType.of(family, digits(mapping, "12:00:00.%s"));
      case OFFSET_TIME:
        return DataType.of(family, digits(mapping, "12:00:00.%sZ"));
      case WALL_CLOCK:
        return DataType.of(family, digits(mapping, "2020-01-01T12:00:00.%s"));
      case INSTANT:
      case OFFSET_INSTANT:
        return DataType.of(family, digits(mapping, "2020-01-01T12:00:00.%sZ"));
      default:
        return DataType.of(family);
    }
  }

  /** One with no limit is inferred as a string. */
  private static DataType decimal(Schema schema) {
    return schema.getLogicalType() == null
        ? DataType.decimal(0, 0)
        : DataType.decimal(Math.max(schema.getPrecision(), schema.getScale()), schema.getScale());
  }

  private static int length(Column column) {
    return column.length() > LONGEST_CHOSEN
            || column.typeName().matches(".*(text|lob|large object)|image|long.*")
        ? 0
        : column.precision();
  }

  private static int bits(ColumnMapping<?> mapping) {
    int bits = Byte.SIZE;
    while (bits < Long.SIZE && takes(mapping, Long.toString(1L << (bits - 1)))) {
      bits++;
    }
    return bits;
  }

  /** Sevens, since one type steps by 1/300 of a second and lacks .001. */
  private static int digits(ColumnMapping<?> mapping, String format) {
    int digits = 0;
    while (digits < NANOSECONDS
        && takes(mapping, String.format(format, "000000007".substring(NANOSECONDS - digits - 1)))) {
      digits++;
    }
    return digits;
  }

  private static boolean takes(ColumnMapping<?> mapping, String value) {
    try {
      mapping
          .textCheck()
          .apply(
              value,
              new ConversionContext(ValueRules.DEFAULT.with(ValueRules.OnPrecisionLoss.FAIL)));
      return true;
    } catch (UnfitValueException e) {
      return false;
    }
  }
}
