package dev.isochron.it.standins.tds;

import dev.isochron.it.standins.ModelType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;

/** SQL Server's types on the wire, as the protocol's specification gives them. */
final class TdsTypes {
  /** SQL_Latin1_General_CP1_CI_AS. */
  static final byte[] COLLATION = {0x09, 0x04, (byte) 0xD0, 0x00, 0x34};

  private static final long FROM_YEAR_1 = -LocalDate.of(1, 1, 1).toEpochDay();
  private static final long FROM_1900 = -LocalDate.of(1900, 1, 1).toEpochDay();
  private static final int CHUNKED = 0xFFFF;

  /** How the length of a value is sent. */
  private enum Framing {
    ONE_BYTE,
    TWO_BYTES,
    FOUR_BYTES,
    CHUNKS,
    TEXT_POINTER
  }

  /** A column's description, and how to send its values. */
  record Wire(int userType, byte[] description, Framing framing, Encoder encoder) {
    void write(TdsOutput out, ResultSet row, int position) throws SQLException {
      byte[] value =
          row.getObject(position) == null ? null : encoder.encode(row, position).toByteArray();
      if (value == null) {
        switch (framing) {
          case TWO_BYTES -> out.number(-1, 2);
          case FOUR_BYTES -> out.number(0, 4);
          case CHUNKS -> out.number(-1, 8);
          default -> out.number(0, 1);
        }
        return;
      }
      switch (framing) {
        case ONE_BYTE -> out.sized(value, 1);
        case TWO_BYTES -> out.sized(value, 2);
        case FOUR_BYTES -> out.sized(value, 4);
        case CHUNKS ->
            out.number(value.length, 8).sized(value, 4).number(0, value.length == 0 ? 0 : 4);
        default -> out.sized(new byte[16], 1).number(0, 8).sized(value, 4);
      }
    }
  }

  /** Gives the bytes of a value that is not NULL. */
  private interface Encoder {
    TdsOutput encode(ResultSet row, int position) throws SQLException;
  }

  private TdsTypes() {}

  static Wire of(ModelType type) {
    int scale = type.argument(0, 7);
    int length = type.argument(0, 1);
    Encoder bytes = (row, at) -> out().bytes(row.getBytes(at));
    Encoder unicode = (row, at) -> out().bytes(TdsOutput.utf16(row.getString(at)));
    Encoder latin = (row, at) -> codePage1252(row.getString(at));
    return switch (type.name()) {
      case "BIT" -> small((row, at) -> out().number(row.getBoolean(at) ? 1 : 0, 1), 0x68, 1);
      case "TINYINT" -> integer(1);
      case "SMALLINT" -> integer(2);
      case "INT" -> integer(4);
      case "BIGINT" -> integer(8);
      case "REAL" ->
          small((row, at) -> out().number(Float.floatToIntBits(row.getFloat(at)), 4), 0x6D, 4);
      case "FLOAT" ->
          small((row, at) -> out().number(Double.doubleToLongBits(row.getDouble(at)), 8), 0x6D, 8);
      case "DECIMAL", "NUMERIC" ->
          small(
              (row, at) -> decimal(row.getBigDecimal(at).setScale(type.argument(1, 0))),
              type.name().equals("DECIMAL") ? 0x6A : 0x6C,
              17,
              type.argument(0, 18),
              type.argument(1, 0));
      case "MONEY" ->
          small(
              (row, at) -> out().number(money(row, at) >> 32, 4).number(money(row, at), 4),
              0x6E,
              8);
      case "SMALLMONEY" -> small((row, at) -> out().number(money(row, at), 4), 0x6E, 4);
      case "DATE" -> small((row, at) -> date(out(), row.getObject(at, LocalDate.class)), 0x28);
      case "TIME" ->
          small((row, at) -> time(row.getObject(at, LocalTime.class), scale), 0x29, scale);
      case "DATETIME2" ->
          small((row, at) -> datetime2(row.getObject(at, LocalDateTime.class), scale), 0x2A, scale);
      case "DATETIMEOFFSET" ->
          small(
              (row, at) -> withOffset(row.getObject(at, OffsetDateTime.class), scale), 0x2B, scale);
      case "DATETIME" ->
          small((row, at) -> datetime(row.getObject(at, LocalDateTime.class)), 0x6F, 8);
      case "SMALLDATETIME" ->
          small((row, at) -> smalldatetime(row.getObject(at, LocalDateTime.class)), 0x6F, 4);
      case "UNIQUEIDENTIFIER" -> small((row, at) -> guid(row.getObject(at, UUID.class)), 0x24, 16);
      case "CHAR" -> variable(0xAF, length, COLLATION, latin);
      case "VARCHAR" -> variable(0xA7, length, COLLATION, latin);
      case "NCHAR" -> variable(0xEF, 2 * length, COLLATION, unicode);
      case "NVARCHAR" -> variable(0xE7, 2 * length, COLLATION, unicode);
      case "BINARY" -> variable(0xAD, length, new byte[0], bytes);
      case "VARBINARY" -> variable(0xA5, length, new byte[0], bytes);
      case "ROWVERSION" ->
          new Wire(
              0x50, out().number(0xAD, 1).number(8, 2).toByteArray(), Framing.TWO_BYTES, bytes);
      case "TEXT" -> legacy(0x23, COLLATION, latin);
      case "NTEXT" -> legacy(0x63, COLLATION, unicode);
      case "IMAGE" -> legacy(0x22, new byte[0], bytes);
      case "XML" -> new Wire(0, new byte[] {(byte) 0xF1, 0}, Framing.CHUNKS, unicode);
      case "SQL_VARIANT" ->
          new Wire(
              0,
              out().number(0x62, 1).number(8009, 4).toByteArray(),
              Framing.FOUR_BYTES,
              (row, at) -> variant(row.getString(at)));
      case "GEOMETRY", "GEOGRAPHY", "HIERARCHYID" ->
          new Wire(0, userDefined(type.name().toLowerCase(Locale.ROOT)), Framing.CHUNKS, bytes);
      default -> throw new IllegalArgumentException("The responder has no type " + type.text());
    };
  }

  private static TdsOutput out() {
    return new TdsOutput();
  }

  private static Wire small(Encoder encoder, int... description) {
    TdsOutput out = out();
    IntStream.of(description).forEach(out::write);
    return new Wire(0, out.toByteArray(), Framing.ONE_BYTE, encoder);
  }

  private static Wire integer(int bytes) {
    return small((row, at) -> out().number(row.getLong(at), bytes), 0x26, bytes);
  }

  private static Wire variable(int code, int bytes, byte[] collation, Encoder encoder) {
    byte[] description =
        out().number(code, 1).number(bytes < 0 ? CHUNKED : bytes, 2).bytes(collation).toByteArray();
    return new Wire(0, description, bytes < 0 ? Framing.CHUNKS : Framing.TWO_BYTES, encoder);
  }

  /** These end in the parts of their table's name. */
  private static Wire legacy(int code, byte[] collation, Encoder encoder) {
    TdsOutput description = out().number(code, 1).number(Integer.MAX_VALUE - 1, 4).bytes(collation);
    return new Wire(
        0, description.number(1, 1).text("t", 2).toByteArray(), Framing.TEXT_POINTER, encoder);
  }

  private static byte[] userDefined(String name) {
    return out()
        .number(0xF0, 1)
        .number(CHUNKED, 2)
        .text("master", 1)
        .text("sys", 1)
        .text(name, 1)
        .text("assembly", 2)
        .toByteArray();
  }

  /** Windows fills the five gaps of this code page with the controls of the same numbers. */
  private static TdsOutput codePage1252(String text) {
    TdsOutput out = out();
    text.chars()
        .forEach(
            unit ->
                out.write(
                    unit < 256
                        ? unit
                        : Character.toString(unit).getBytes(Charset.forName("windows-1252"))[0]));
    return out;
  }

  private static TdsOutput decimal(BigDecimal value) {
    byte[] size = reversed(value.unscaledValue().abs().toByteArray());
    return out().number(value.signum() < 0 ? 0 : 1, 1).bytes(Arrays.copyOf(size, 16));
  }

  private static long money(ResultSet row, int position) throws SQLException {
    return row.getBigDecimal(position).movePointRight(4).longValueExact();
  }

  private static TdsOutput date(TdsOutput out, LocalDate date) {
    return out.number(date.toEpochDay() + FROM_YEAR_1, 3);
  }

  private static TdsOutput time(LocalTime time, int scale) {
    long units = time.toNanoOfDay() / BigInteger.TEN.pow(9 - scale).longValue();
    return out().number(units, scale < 3 ? 3 : scale < 5 ? 4 : 5);
  }

  private static TdsOutput datetime2(LocalDateTime clock, int scale) {
    return date(time(clock.toLocalTime(), scale), clock.toLocalDate());
  }

  private static TdsOutput withOffset(OffsetDateTime value, int scale) {
    return datetime2(value.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime(), scale)
        .number(value.getOffset().getTotalSeconds() / 60, 2);
  }

  private static TdsOutput datetime(LocalDateTime clock) {
    long ticks = Math.round(clock.toLocalTime().toNanoOfDay() * 300 / 1e9);
    return out().number(clock.toLocalDate().toEpochDay() + FROM_1900, 4).number(ticks, 4);
  }

  private static TdsOutput smalldatetime(LocalDateTime clock) {
    return out()
        .number(clock.toLocalDate().toEpochDay() + FROM_1900, 2)
        .number(clock.toLocalTime().toSecondOfDay() / 60, 2);
  }

  /** The first three groups are little-endian, and the rest is not. */
  private static TdsOutput guid(UUID id) {
    long high = id.getMostSignificantBits();
    return out()
        .number(high >> 32, 4)
        .number(high >> 16, 2)
        .number(high, 2)
        .number(Long.reverseBytes(id.getLeastSignificantBits()), 8);
  }

  /** The base type, the length of its details, those details, and the value. */
  private static TdsOutput variant(String stored) {
    String[] parts = stored.split(SqlServerModel.VARIANT_MARK, 2);
    return switch (parts.length == 1 ? "NVARCHAR" : ModelType.of(parts[0]).name()) {
      case "INT" -> out().number(0x38, 2).number(Integer.parseInt(parts[1]), 4);
      case "FLOAT" ->
          out().number(0x3E, 2).number(Double.doubleToLongBits(Double.parseDouble(parts[1])), 8);
      case "DATETIME" ->
          out().number(0x3D, 2).bytes(datetime(LocalDateTime.parse(parts[1])).toByteArray());
      case "DECIMAL" -> {
        BigDecimal value = new BigDecimal(parts[1]);
        yield out()
            .number(0x6A, 1)
            .sized(new byte[] {38, (byte) value.scale()}, 1)
            .bytes(decimal(value).toByteArray());
      }
      default ->
          out()
              .number(0xE7, 1)
              .number(7, 1)
              .bytes(COLLATION)
              .number(8000, 2)
              .bytes(TdsOutput.utf16(stored));
    };
  }

  static byte[] reversed(byte[] bytes) {
    byte[] reversed = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      reversed[i] = bytes[bytes.length - 1 - i];
    }
    return reversed;
  }
}
