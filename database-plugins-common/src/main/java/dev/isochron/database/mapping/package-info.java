/** A column type's getter, limits and binder, and the mappings of standard SQL. */
package dev.isochron.database.mapping;
