/** The dialect of PostgreSQL: its type table, sessions, catalog queries and SQL. */
package dev.isochron.postgresql;
