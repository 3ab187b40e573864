package dev.isochron.schema.definition;

/** The stage properties of this module. */
public final class SchemaProperty {
  public static final String SCHEMAS = "schemas";
  public static final String SCHEMA_ID = "schemaId";
  public static final String IGNORE_ORDER = "ignoreOrder";
  public static final String CHECK_SOURCE = "checkSource";

  private SchemaProperty() {}
}
