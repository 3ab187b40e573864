/** The dialect of Oracle: its type table, sessions, catalog queries and SQL. */
package dev.isochron.oracle;
