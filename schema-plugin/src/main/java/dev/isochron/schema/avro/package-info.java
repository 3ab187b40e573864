/** Avro schemas and container files. */
package dev.isochron.schema.avro;
