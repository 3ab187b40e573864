/** Reads delimited and fixed-width files, and detects their header, delimiter and notations. */
package dev.isochron.schema.text;
