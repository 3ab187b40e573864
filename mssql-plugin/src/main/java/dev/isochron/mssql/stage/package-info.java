/** The CDAP plugins for SQL Server. The artifact exports only this package. */
package dev.isochron.mssql.stage;
