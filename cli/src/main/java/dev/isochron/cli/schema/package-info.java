/** Loads and prints schema definitions, and prints the rows of data files. */
package dev.isochron.cli.schema;
