/**
 * What a table has besides its rows: keys, indexes, checks, defaults and the like. It is read from
 * one database, planned for another, and compared.
 */
package dev.isochron.database.definition;
