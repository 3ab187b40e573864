package dev.isochron.database.table;

import java.io.Serializable;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** A column of a table or of a query's result. */
public final class Column implements Serializable {
  /** Whether the database makes the column's values. */
  public enum Generation {
    NONE,
    /** Numbered by the database unless a value is given. */
    IDENTITY,
    /** Computed by the database, and never written. */
    COMPUTED
  }

  /** What a server or a setting does to a column, that its type does not say. */
  public enum Trait {
    /** Its length counts bytes, though it holds text. */
    COUNTS_BYTES,
    /** It stores -0.0 as 0.0. */
    DROPS_SIGN_OF_ZERO,
    /** It drops trailing spaces, or trailing zero bytes. */
    TRIMS_ENDS,
    /** It takes a value when a row is inserted, and never after. */
    CANNOT_BE_UPDATED,
    /** It is an identity that no statement may give a value. */
    ALWAYS_NUMBERED,
    /** It is an identity that numbers a row only if the statement leaves it out. */
    REFUSES_NULL,
    /** Its values come in the server's binary form, in a result that could have had text. */
    SENT_IN_BINARY,
    /** Only the server can tell whether the text that it sends for a value is all of that value. */
    TEXT_MAY_BE_LOSSY,
    /** Its collation can call different text equal, where the database's usual ones do not. */
    NONDETERMINISTIC,
    /** It counts changes to its own database's rows, so no other's values could agree with it. */
    ROW_VERSION
  }

  /** How a type is made of others, where the catalog says so. */
  public enum Nesting {
    NONE,
    /** Its one member is its element. */
    ARRAY,
    /** Its members are its attributes, in their order. */
    COMPOSITE
  }

  private final String name;
  private final String typeName;
  private final String declaration;
  private final int jdbcType;
  private final long length;
  private final long mostBytes;
  private final int scale;
  private final String charset;
  private final String collation;
  private final boolean nullable;
  private final EnumSet<Trait> traits;
  private final Generation generation;
  private final Nesting nesting;
  private final List<Column> members;

  private Column(Builder builder) {
    name = builder.name;
    typeName = builder.typeName.toLowerCase(Locale.ROOT);
    declaration = builder.declaration;
    jdbcType = builder.jdbcType;
    length = builder.length;
    mostBytes = builder.mostBytes;
    scale = builder.scale;
    charset = builder.charset;
    collation = builder.collation;
    nullable = builder.nullable;
    traits = EnumSet.copyOf(builder.traits);
    generation = builder.generation;
    nesting = builder.nesting;
    members = builder.members;
  }

  public static Builder named(String name, String typeName) {
    return new Builder(name, typeName);
  }

  /** Always nullable, since drivers misreport outer joins. */
  public static Column of(ResultSetMetaData result, int position) throws SQLException {
    return describedBy(result, position).build();
  }

  /** The same, for a dialect that has more to say. */
  public static Builder describedBy(ResultSetMetaData result, int position) throws SQLException {
    return named(
            Objects.toString(result.getColumnLabel(position), ""),
            String.valueOf(result.getColumnTypeName(position)))
        .jdbcType(result.getColumnType(position))
        .length(result.getPrecision(position))
        .scale(result.getScale(position));
  }

  public String name() {
    return name;
  }

  /** The native type without its arguments, in lower case. */
  public String typeName() {
    return typeName;
  }

  /** The native type in full, where the catalog gives it: {@code enum('a','b')}. */
  public String declaration() {
    return declaration;
  }

  /** From {@link Types}; {@code OTHER} where the dialect goes by name alone. */
  public int jdbcType() {
    return jdbcType;
  }

  /** Characters, bytes or bits, as the type counts; zero if there is no limit. */
  public long length() {
    return length;
  }

  /** Where text is limited in bytes as well as in characters; otherwise zero. */
  public long mostBytes() {
    return mostBytes;
  }

  /** The digits of a decimal; zero if there is no limit. */
  public int precision() {
    return (int) Math.min(length, Integer.MAX_VALUE);
  }

  /** Decimal places, or digits of a second. */
  public int scale() {
    return scale;
  }

  /** The server's name for the character set; empty unless the catalog gives one. */
  public String charset() {
    return charset;
  }

  /** The server's name for the collation; empty unless the catalog gives one. */
  public String collation() {
    return collation;
  }

  public boolean isNullable() {
    return nullable;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public Generation generation() {
    return generation;
  }

  /** Whether the database makes its values from the row's others. */
  public boolean isDerived() {
    return generation == Generation.COMPUTED && !has(Trait.ROW_VERSION);
  }

  /** Whether it is CHAR or its like, in which spaces at the end are no part of the value. */
  public boolean isPadded() {
    return typeName.equals("char")
        || typeName.equals("nchar")
        || typeName.equals("bpchar")
        || typeName.equals("character");
  }

  public Nesting nesting() {
    return nesting;
  }

  /** An array's element or a composite's attributes, each as a column of its type would be. */
  public List<Column> members() {
    return members;
  }

  /** The same column, with the members that the catalog gave for its type. */
  public Column withMembers(Nesting newNesting, List<Column> newMembers) {
    Builder copy = ofSameType().nullable(nullable).generation(generation);
    copy.traits.addAll(traits);
    return copy.members(newNesting, newMembers).build();
  }

  /** The same column in a copy of its table: nullable, and never numbered by the database. */
  public Column plainCopy() {
    return ofSameType().build();
  }

  /** Equal for two columns that are defined alike. */
  List<Object> definition() {
    return Arrays.asList(
        name,
        typeName,
        declaration,
        jdbcType,
        length,
        mostBytes,
        scale,
        charset,
        collation,
        nullable,
        traits,
        generation,
        nesting,
        members.stream().map(Column::definition).collect(Collectors.toList()));
  }

  private Builder ofSameType() {
    return named(name, typeName)
        .declaration(declaration)
        .jdbcType(jdbcType)
        .length(length)
        .mostBytes(mostBytes)
        .scale(scale)
        .charset(charset)
        .collation(collation)
        .members(nesting, members);
  }

  /** Starts as a nullable column with no limits. */
  public static final class Builder {
    private final String name;
    private final String typeName;
    private String declaration;
    private int jdbcType = Types.OTHER;
    private long length;
    private long mostBytes;
    private int scale;
    private String charset = "";
    private String collation = "";
    private boolean nullable = true;
    private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);
    private Generation generation = Generation.NONE;
    private Nesting nesting = Nesting.NONE;
    private List<Column> members = Collections.emptyList();

    private Builder(String name, String typeName) {
      this.name = name;
      this.typeName = typeName;
      this.declaration = typeName;
    }

    public Builder declaration(String declaration) {
      this.declaration = declaration;
      return this;
    }

    public Builder jdbcType(int jdbcType) {
      this.jdbcType = jdbcType;
      return this;
    }

    public Builder length(long length) {
      this.length = Math.max(0, length);
      return this;
    }

    public Builder mostBytes(long mostBytes) {
      this.mostBytes = mostBytes;
      return this;
    }

    public Builder scale(int scale) {
      this.scale = scale;
      return this;
    }

    public Builder charset(String charset) {
      this.charset = charset;
      return this;
    }

    public Builder collation(String collation) {
      this.collation = collation;
      return this;
    }

    public Builder nullable(boolean nullable) {
      this.nullable = nullable;
      return this;
    }

    public Builder traitIf(boolean condition, Trait trait) {
      if (condition) {
        traits.add(trait);
      }
      return this;
    }

    public Builder generation(Generation generation) {
      this.generation = generation;
      return this;
    }

    public Builder members(Nesting nesting, List<Column> members) {
      this.nesting = nesting;
      this.members = Collections.unmodifiableList(new ArrayList<>(members));
      return this;
    }

    public Column build() {
      return new Column(this);
    }
  }

  public static List<String> namesOf(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }
}
