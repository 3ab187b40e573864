/** Creating, altering and dropping tables. */
package dev.isochron.database.catalog;
