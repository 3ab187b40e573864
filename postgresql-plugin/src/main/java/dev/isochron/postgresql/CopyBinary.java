package dev.isochron.postgresql;

import dev.isochron.database.bulk.Payload;
import dev.isochron.database.mapping.NativeValue;
import dev.isochron.database.table.Column;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Rows in COPY's binary format. */
final class CopyBinary {
  /** The signature, no flags, and no extension. */
  private static final byte[] HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

  private static final int NONE = -1;
  private static final int JSONB_VERSION = 1;
  private static final Pattern USUAL_UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Form[] forms;

  /** How a type is written, and which of its values can be. */
  private static final class Form {
    final Payload.Encoder encoder;
    final Predicate<Object> holds;

    Form(Payload.Encoder encoder, Predicate<Object> holds) {
      this.encoder = encoder;
      this.holds = holds;
    }

    Form(Payload.Encoder encoder) {
      this(encoder, value -> true);
    }
  }

  private CopyBinary(Form[] forms) {
    this.forms = forms;
  }

  /** Empty if a column's type travels only as text. */
  static Optional<CopyBinary> of(List<Column> columns) {
    Form[] forms = columns.stream().map(CopyBinary::formOf).toArray(Form[]::new);
    return Arrays.asList(forms).contains(null)
        ? Optional.empty()
        : Optional.of(new CopyBinary(forms));
  }

  @Nullable
  private static Form formOf(Column column) {
    switch (column.typeName()) {
      case "bool":
        return new Form((value, out) -> out.int8((Boolean) value ? 1 : 0));
      case "int2":
        return new Form((value, out) -> out.int16(((Long) value).intValue()));
      case "int4":
      case "oid":
        return new Form((value, out) -> out.int32(((Long) value).intValue()));
      case "int8":
      case "bigint":
        return new Form((value, out) -> out.int64((Long) value));
      case "float4":
        return new Form((value, out) -> out.int32(Float.floatToIntBits((Float) value)));
      case "float8":
        return new Form((value, out) -> out.int64(Double.doubleToLongBits((Double) value)));
      case "numeric":
        return new Form(
            (value, out) -> BinaryNumeric.write((BigDecimal) value, out),
            value -> BinaryNumeric.holds((BigDecimal) value));
      case "text":
      case "varchar":
      case "bpchar":
      case "json":
        return new Form((value, out) -> out.utf8((String) value));
      case "jsonb":
        return new Form((value, out) -> out.int8(JSONB_VERSION).utf8((String) value));
      case "uuid":
        return new Form(CopyBinary::uuid, value -> USUAL_UUID.matcher((String) value).matches());
      case "bytea":
        return new Form((value, out) -> out.bytes((byte[]) value));
      case "date":
        return new Form((value, out) -> out.int32(PostgresDates.toDays((LocalDate) value)));
      case "time":
        return new Form(
            (value, out) ->
                out.int64(TimeUnit.NANOSECONDS.toMicros(((LocalTime) value).toNanoOfDay())));
      case "timestamp":
        return new Form(
            (value, out) ->
                out.int64(
                    PostgresDates.toMicros(((LocalDateTime) value).toInstant(ZoneOffset.UTC))));
      case "timestamptz":
        return new Form((value, out) -> out.int64(PostgresDates.toMicros((Instant) value)));
      default:
        return null;
    }
  }

  private static void uuid(Object text, Payload out) {
    UUID id = UUID.fromString((String) text);
    out.int64(id.getMostSignificantBits()).int64(id.getLeastSignificantBits());
  }

  /** False if a value travels only as text. The payload is then of no use. */
  boolean encode(List<Object[]> rows, Payload out) {
    out.bytes(HEADER);
    for (Object[] row : rows) {
      out.int16(forms.length);
      for (int i = 0; i < forms.length; i++) {
        int lengthAt = out.size();
        out.int32(NONE);
        if (row[i] != null) {
          if (row[i] instanceof NativeValue || !forms[i].holds.test(row[i])) {
            return false;
          }
          forms[i].encoder.encode(row[i], out);
          out.int32At(lengthAt, out.size() - lengthAt - Integer.BYTES);
        }
      }
    }
    out.int16(NONE);
    return true;
  }
}
