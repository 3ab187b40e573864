/** Runs the comparison of two tables, and prints its result. */
package dev.isochron.cli.verify;
