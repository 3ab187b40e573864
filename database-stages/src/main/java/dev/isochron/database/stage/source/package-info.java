/** The batch source of every database. */
package dev.isochron.database.stage.source;
