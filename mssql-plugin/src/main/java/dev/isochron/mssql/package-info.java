/** The dialect of SQL Server: its type table, sessions, catalog queries and SQL. */
package dev.isochron.mssql;
