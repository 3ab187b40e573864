/** From a stage's properties to an open database, and what each artifact adds to that. */
package dev.isochron.database.stage.setup;
