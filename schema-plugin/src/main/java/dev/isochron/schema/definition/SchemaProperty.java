package dev.isochron.schema.definition;

/** The stage properties of this module. */
public final class SchemaProperty {
  public static final String SCHEMAS = "schemas";
  public static final String SCHEMA_ID = "schemaId";
  public static final String IGNORE_ORDER = "ignoreOrder";
  public static final String CHECK_SOURCE = "checkSource";
  public static final String PATH = "path";
  public static final String FORMAT = "format";
  public static final String DELIMITER = "delimiter";
  public static final String ENCODING = "encoding";
  public static final String HEADER = "header";
  public static final String DECIMAL_MARK = "decimalMark";
  public static final String DATE_FORMAT = "dateFormat";
  public static final String TIMESTAMP_FORMAT = "timestampFormat";

  public static final String STYLE = "style";
  public static final String NULL_MARKER = "nullMarker";
  public static final String EXCLUDE_COLUMNS = "excludeColumns";

  private SchemaProperty() {}
}
