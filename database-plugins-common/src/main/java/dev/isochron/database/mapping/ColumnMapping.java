package dev.isochron.database.mapping;

import dev.isochron.database.table.Column;
import dev.isochron.fields.FieldCodec;
import dev.isochron.values.Conversion;
import dev.isochron.values.Kind;
import dev.isochron.values.UnfitValueException;
import dev.isochron.values.ValueRules;
import io.cdap.cdap.api.data.schema.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * Everything that happens to one column: its inferred schema, how it is read, what it can hold, and
 * how it is bound. Each method that refines a mapping returns a changed copy.
 *
 * <p>A <em>column value</em> below is a {@code T} or a {@link NativeValue}.
 */
public final class ColumnMapping<T> {
  private final Kind<T> kind;
  private Function<ValueRules, Schema> inferred;
  private Getter<T> getter;
  private Binder<T> binder;
  private Conversion<T, T> limits = Conversion.identity();
  private Function<T, String> text;
  @Nullable private Conversion<String, T> parser;
  private String placeholder = "?";
  private Predicate<ValueRules> canBeInvalid = rules -> false;
  private Predicate<String> isNative = value -> false;
  private Binder<String> nativeBinder = PreparedStatement::setString;
  private Getter<String> nativeGetter = ResultSet::getString;
  private Binder<Column> nullBinder =
      (statement, position, column) -> statement.setNull(position, column.jdbcType());
  @Nullable private UnaryOperator<String> selection;
  private boolean writable = true;
  private boolean emptyIsNull;
  private boolean readFirst;
  private boolean comparesExactly = true;
  private boolean ordered;
  private Predicate<T> canBeCut = value -> true;

  private ColumnMapping(
      Kind<T> kind, Function<ValueRules, Schema> inferred, Getter<T> getter, Binder<T> binder) {
    this.kind = kind;
    this.inferred = inferred;
    this.getter = getter;
    this.binder = binder;
    this.text = kind::format;
    this.ordered = !kind.equals(Kind.TYPED_TEXT);
  }

  public static <T> ColumnMapping<T> of(
      Kind<T> kind, Schema inferred, Getter<T> getter, Binder<T> binder) {
    return new ColumnMapping<>(kind, rules -> inferred, getter, binder);
  }

  public ColumnMapping<T> inferredAs(Function<ValueRules, Schema> schema) {
    return copy(changed -> changed.inferred = schema);
  }

  public ColumnMapping<T> readBy(Getter<T> newGetter) {
    return copy(changed -> changed.getter = newGetter);
  }

  public ColumnMapping<T> boundBy(Binder<T> newBinder) {
    return copy(changed -> changed.binder = newBinder);
  }

  /** Binds the value's text, and NULL as text too. */
  public ColumnMapping<T> boundAsText(Function<T, String> spelling) {
    Binder<String> string = PreparedStatement::setString;
    return copy(
        changed -> {
          changed.binder = string.of(spelling);
          changed.nullBinder = (statement, position, column) -> statement.setString(position, null);
        });
  }

  /** The {@link Types} code of a NULL, for a driver that sends it with a type. */
  public ColumnMapping<T> nullAs(int jdbcType) {
    return copy(
        changed ->
            changed.nullBinder =
                (statement, position, column) -> statement.setNull(position, jdbcType));
  }

  /** SQL that the server applies to the column before the getter sees it. */
  public ColumnMapping<T> selectedAs(UnaryOperator<String> sql) {
    return copy(changed -> changed.selection = sql);
  }

  /** Says that a value which was read and is bound again may not equal itself in a condition. */
  public ColumnMapping<T> incomparable() {
    return copy(changed -> changed.comparesExactly = false);
  }

  /** Says that the server orders this typed text, so that a read can be split on it. */
  public ColumnMapping<T> ordered() {
    return copy(changed -> changed.ordered = true);
  }

  /** Which values can be bound as the point at which a read is split. */
  public ColumnMapping<T> cutOnlyAt(Predicate<T> test) {
    return copy(changed -> changed.canBeCut = test);
  }

  /** Says that the value must be taken from its row before those of other types. */
  public ColumnMapping<T> readFirst() {
    return copy(changed -> changed.readFirst = true);
  }

  public ColumnMapping<T> readOnly() {
    return copy(changed -> changed.writable = false);
  }

  /** Says that the column stores empty text or bytes as NULL. */
  public ColumnMapping<T> withoutEmptyValues() {
    return copy(changed -> changed.emptyIsNull = true);
  }

  /** The SQL around the parameter, such as a cast. */
  public ColumnMapping<T> boundAs(String sql) {
    return copy(changed -> changed.placeholder = sql);
  }

  /** Adds a check that values must pass before they are written. */
  public ColumnMapping<T> limitedBy(Conversion<T, T> limit) {
    return copy(changed -> changed.limits = limits.then(limit));
  }

  /** The text that a string field gets, where it is not the kind's own. */
  public ColumnMapping<T> spelled(Function<T, String> spelling) {
    return copy(changed -> changed.text = spelling);
  }

  /** How a string field is taken, where that depends on more than the kind. */
  public ColumnMapping<T> parsedBy(Conversion<String, T> parsing) {
    return copy(changed -> changed.parser = parsing);
  }

  /** Says that under these rules the column can hold values that its inferred field cannot. */
  public ColumnMapping<T> canBeInvalid(Predicate<ValueRules> when) {
    return copy(changed -> changed.canBeInvalid = canBeInvalid.or(when));
  }

  /** The column also holds values with no {@code T}; text that spells one is bound unchanged. */
  public ColumnMapping<T> withNativeValues(Predicate<String> spelling, Binder<String> textBinder) {
    return copy(
        changed -> {
          changed.isNative = spelling;
          changed.nativeBinder = textBinder;
          changed.canBeInvalid = rules -> true;
        });
  }

  /**
   * Where the text of a value with no {@code T} comes from, if not from {@code getString}. A value
   * that this getter refuses too is invalid in every field.
   */
  public ColumnMapping<T> nativeTextBy(Getter<String> textGetter) {
    return copy(changed -> changed.nativeGetter = textGetter);
  }

  private ColumnMapping<T> copy(Consumer<ColumnMapping<T>> change) {
    ColumnMapping<T> copy = new ColumnMapping<>(kind, inferred, getter, binder);
    copy.limits = limits;
    copy.text = text;
    copy.parser = parser;
    copy.placeholder = placeholder;
    copy.canBeInvalid = canBeInvalid;
    copy.isNative = isNative;
    copy.nativeBinder = nativeBinder;
    copy.nativeGetter = nativeGetter;
    copy.nullBinder = nullBinder;
    copy.selection = selection;
    copy.writable = writable;
    copy.readFirst = readFirst;
    copy.comparesExactly = comparesExactly;
    copy.canBeCut = canBeCut;
    copy.ordered = ordered;
    copy.emptyIsNull = emptyIsNull;
    change.accept(copy);
    return copy;
  }

  public Kind<T> kind() {
    return kind;
  }

  public boolean isReadFirst() {
    return readFirst;
  }

  public boolean comparesExactly() {
    return comparesExactly;
  }

  /** Whether the server can sort the column, and compare it with one of its own values. */
  public boolean isOrdered() {
    return ordered && comparesExactly;
  }

  /** Whether a read can be split at this column value. */
  public boolean canCutAt(Object value) {
    return !(value instanceof NativeValue) && canBeCut.test(kind.cast(value));
  }

  public String placeholder() {
    return placeholder;
  }

  /** What to select in place of the expression; empty if the expression itself will do. */
  public Optional<String> selection(String expression) {
    return Optional.ofNullable(selection).map(sql -> sql.apply(expression));
  }

  /** Whether the column would store this column value as NULL. */
  boolean losesAsEmpty(Object value) {
    return emptyIsNull
        && (value instanceof byte[] ? ((byte[]) value).length == 0 : value.equals(""));
  }

  /** The schema of the field that the column becomes when no schema is saved. */
  public Schema infer(boolean nullableColumn, ValueRules rules) {
    Schema schema = inferred.apply(rules);
    boolean nulled =
        rules.onInvalidValue() == ValueRules.OnInvalidValue.NULL
            && canBeInvalid.test(rules)
            && !schema.equals(Schema.of(Schema.Type.STRING));
    return nullableColumn || nulled ? Schema.nullableOf(schema) : schema;
  }

  /** The column value in the current row. */
  @Nullable
  public Object get(ResultSet row, int position) throws SQLException {
    try {
      return getter.get(row, position);
    } catch (UnfitValueException e) {
      return nativeValue(row, position);
    }
  }

  private NativeValue nativeValue(ResultSet row, int position) throws SQLException {
    try {
      return NativeValue.spelled(Objects.requireNonNull(nativeGetter.get(row, position)));
    } catch (UnfitValueException e) {
      return NativeValue.unreadable(e.reason());
    }
  }

  public void bindNull(PreparedStatement statement, int position, Column column)
      throws SQLException {
    nullBinder.bind(statement, position, column);
  }

  /** Binds a column value. */
  public void bind(PreparedStatement statement, int position, Object value) throws SQLException {
    if (value instanceof NativeValue) {
      nativeBinder.bind(statement, position, ((NativeValue) value).text());
    } else {
      binder.bind(statement, position, kind.cast(value));
    }
  }

  /** A column value as exact text. */
  @Nullable
  public String text(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return value instanceof NativeValue
        ? ((NativeValue) value).text()
        : text.apply(kind.cast(value));
  }

  /** Checks text as a write would, and gives the text of what the column would then hold. */
  public Conversion<String, String> textCheck() {
    Conversion<Object, Object> write =
        FieldCodec.of(Schema.of(Schema.Type.STRING))
            .flatMap(this::writing)
            .orElseThrow(IllegalStateException::new);
    return (value, context) -> Objects.requireNonNull(text(write.apply(value, context)));
  }

  /** From column values to what the field stores; empty if the pair can never work. */
  public Optional<Conversion<Object, Object>> reading(Schema field) {
    if (field.getType() == Schema.Type.NULL) {
      return Optional.of(
          (value, context) -> {
            throw UnfitValueException.invalid("cannot go into a field of the null type");
          });
    }
    Schema type = field.isNullable() ? field.getNonNullable() : field;
    return FieldCodec.of(type).flatMap(fieldType -> reading(fieldType, type));
  }

  private Optional<Conversion<Object, Object>> reading(FieldCodec<?> field, Schema schema) {
    Optional<Conversion<String, Object>> asText = field.from(Kind.TEXT);
    if (asText.isPresent()) {
      Conversion<String, Object> store = asText.get();
      return Optional.of(
          (value, context) ->
              store.apply(
                  value instanceof NativeValue
                      ? ((NativeValue) value).exactText()
                      : text.apply(kind.cast(value)),
                  context));
    }
    return field
        .from(kind)
        .map(
            convert ->
                (value, context) ->
                    value instanceof NativeValue
                        ? fromNative(((NativeValue) value).exactText(), schema)
                        : convert.apply(kind.cast(value), context));
  }

  /** A decimal's NaN and infinities do have a place in a floating-point field. */
  private static Object fromNative(String spelling, Schema field) throws UnfitValueException {
    if (field.getType() == Schema.Type.DOUBLE) {
      return Double.valueOf(spelling);
    }
    if (field.getType() == Schema.Type.FLOAT) {
      return Float.valueOf(spelling);
    }
    throw UnfitValueException.invalid("has no equal in a field of type " + field.getDisplayName());
  }

  /** From what the field stores to checked column values; empty if the pair can never work. */
  Optional<Conversion<Object, Object>> writing(FieldCodec<?> field) {
    Conversion<String, T> ownParser = parser;
    Optional<Conversion<Object, T>> conversion =
        ownParser != null && field.isText()
            ? field.to(Kind.TEXT).map(load -> load.then(ownParser))
            : field.to(kind);
    return conversion
        .filter(convert -> writable)
        .map(convert -> convert.then(limits))
        .map(
            checked ->
                (value, context) -> {
                  try {
                    return checked.apply(value, context);
                  } catch (UnfitValueException e) {
                    // A string, or a floating-point NaN, may spell a native value.
                    if (!e.isPrecisionLoss() && isNative.test(value.toString())) {
                      return NativeValue.spelled(value.toString());
                    }
                    throw e;
                  }
                });
  }
}
