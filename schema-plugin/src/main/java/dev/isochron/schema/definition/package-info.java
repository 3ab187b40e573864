/** The HOCON of a definition, and the schema that it resolves to. */
package dev.isochron.schema.definition;
