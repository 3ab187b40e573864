/** What a dialect says about the columns and tables that it can create. */
package dev.isochron.database.ddl;
