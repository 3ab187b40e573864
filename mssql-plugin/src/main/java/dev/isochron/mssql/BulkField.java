package dev.isochron.mssql;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import java.sql.Types;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A column as a bulk copy declares it. The server converts from that type, as from a parameter. */
final class BulkField {
  private static final int MOST_DIGITS = 38;
  private static final int LONGEST_SPELLING = 40;
  private static final int MOST_UNITS_IN_LINE = 4000;
  private static final int MOST_BYTES_IN_LINE = 8000;

  final String name;
  final int jdbcType;
  final int precision;
  final int scale;
  final UnaryOperator<Object> conversion;

  private BulkField(Column column, int jdbcType, int precision, UnaryOperator<Object> conversion) {
    this.name = column.name();
    this.jdbcType = jdbcType;
    this.precision = precision;
    this.scale = jdbcType == Types.DECIMAL ? column.scale() : 0;
    this.conversion = conversion;
  }

  /** Empty for a type whose values need SQL around them, or that the driver may not know. */
  static Optional<BulkField> of(Column column) {
    switch (column.typeName()) {
      case "bit":
        return plain(column, Types.BIT, 1);
      case "tinyint":
      case "smallint":
      case "int":
      case "bigint":
        return plain(column, Types.BIGINT, 0);
      case "decimal":
      case "numeric":
        return plain(column, Types.DECIMAL, MOST_DIGITS);
      case "real":
        return plain(column, Types.REAL, 0);
      case "float":
        return plain(column, Types.DOUBLE, 0);
      case "char":
      case "varchar":
      case "nchar":
      case "nvarchar":
        return plain(column, Types.NVARCHAR, lengthOf(column, MOST_UNITS_IN_LINE));
      case "binary":
      case "varbinary":
        return plain(column, Types.VARBINARY, lengthOf(column, MOST_BYTES_IN_LINE));
      case "money":
      case "smallmoney":
      case "uniqueidentifier":
      case "date":
      case "time":
      case "datetime":
      case "datetime2":
      case "smalldatetime":
        ColumnMapping<?> mapping = Objects.requireNonNull(SqlServerTypes.map(column));
        return spelled(column, value -> Objects.requireNonNull(mapping.text(value)));
      case "datetimeoffset":
        return spelled(column, value -> SqlServerValues.withOffset((ZonedDateTime) value));
      default:
        return Optional.empty();
    }
  }

  /** A length beyond the limit makes the driver declare MAX. */
  private static int lengthOf(Column column, int mostInLine) {
    return column.length() == 0 ? mostInLine + 1 : column.precision();
  }

  private static Optional<BulkField> plain(Column column, int jdbcType, int precision) {
    return Optional.of(new BulkField(column, jdbcType, precision, UnaryOperator.identity()));
  }

  /** As ASCII text, which no calendar of the driver's touches. */
  private static Optional<BulkField> spelled(Column column, UnaryOperator<Object> spelling) {
    return Optional.of(new BulkField(column, Types.VARCHAR, LONGEST_SPELLING, spelling));
  }
}
