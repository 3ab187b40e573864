/** The dialect of MySQL and MariaDB: its type table, sessions, catalog queries and SQL. */
package dev.isochron.mysql;
