/** The batch sink of every database. */
package dev.isochron.database.stage.sink;
