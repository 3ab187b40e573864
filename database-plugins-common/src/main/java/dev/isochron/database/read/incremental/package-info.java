/** Watermarks, and telling new rows from those that an earlier run has read. */
package dev.isochron.database.read.incremental;
