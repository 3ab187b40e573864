package dev.isochron.schema.definition;

/** Where a definition's schema comes from. Making one checks its keys, and fetches nothing. */
@FunctionalInterface
public interface SchemaSource {
  /** Fails with a fault that points into the definition. */
  ResolvedSchema load(SchemaEnvironment environment);
}
