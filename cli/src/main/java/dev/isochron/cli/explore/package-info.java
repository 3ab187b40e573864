/** Lists datasets, and queries them with DuckDB. */
package dev.isochron.cli.explore;
