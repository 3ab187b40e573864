/** Turns a table's planned copy into a CDAP pipeline. */
package dev.isochron.cli.copy;
