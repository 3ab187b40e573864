/** The dialect of Redshift: its type table, sessions, catalog queries and SQL. */
package dev.isochron.redshift;
