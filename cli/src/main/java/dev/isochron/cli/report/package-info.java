/** What a command prints: warnings, live progress, summary tables, and its result as JSON. */
package dev.isochron.cli.report;
