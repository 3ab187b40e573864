/** Sending checked rows to a table, in batches or in bulk, and finding those that it refuses. */
package dev.isochron.database.write.send;
