/**
 * Reads the SQL that catalogs give for checks, defaults and indexes, and translates the part of it
 * that means the same in two databases.
 */
package dev.isochron.database.expression;
