/** Definitions that list their own columns. */
package dev.isochron.schema.columns;
