/** Tables and columns that exist, or are to be made. */
package dev.isochron.database.table;
