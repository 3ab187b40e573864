/** Streaming a result as column values, in bounded memory. */
package dev.isochron.database.cursor;
