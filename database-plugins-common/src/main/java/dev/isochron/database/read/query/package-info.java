/** A read's SQL, its parameters, and the description of its result. */
package dev.isochron.database.read.query;
