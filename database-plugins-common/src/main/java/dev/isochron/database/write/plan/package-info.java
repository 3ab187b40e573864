/** Checking what a load was asked to do against its table, before any row is written. */
package dev.isochron.database.write.plan;
