/** Reads a table's schema from HiveServer2. */
package dev.isochron.schema.hive;
