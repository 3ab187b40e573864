/** The entry points: parses schema definitions, and opens data files by them. */
package dev.isochron.schema;
