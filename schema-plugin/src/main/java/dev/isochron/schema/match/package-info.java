/** Compares schemas, and describes their differences. */
package dev.isochron.schema.match;
