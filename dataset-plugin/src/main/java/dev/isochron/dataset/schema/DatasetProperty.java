package dev.isochron.dataset.schema;

/** The names of the plugins' own properties. */
public final class DatasetProperty {
  public static final String NAME = "name";
  public static final String FORMAT = "format";
  public static final String BASE_PATH = "basePath";
  public static final String COMPRESSION = "compression";
  public static final String PARTITION_BY = "partitionBy";
  public static final String ON_EXISTING = "onExisting";
  public static final String FROM = "from";
  public static final String TO = "to";
  public static final String RECIPE = "recipe";

  private DatasetProperty() {}
}
