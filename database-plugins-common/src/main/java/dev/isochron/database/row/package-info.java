/** The rows that a load takes, and the conversion of their values for a column. */
package dev.isochron.database.row;
