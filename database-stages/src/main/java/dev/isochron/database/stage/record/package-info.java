/** CDAP's records to and from the engine's rows. */
package dev.isochron.database.stage.record;
