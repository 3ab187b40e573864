/** Reads job files, which hold the options of a copy or a comparison, and of each of its tables. */
package dev.isochron.cli.job;
