/** Fetches Avro schemas from Confluent's Schema Registry. */
package dev.isochron.schema.registry;
