/** The CDAP plugins for PostgreSQL. The artifact exports only this package. */
package dev.isochron.postgresql.stage;
