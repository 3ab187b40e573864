/** The Hadoop formats that run the engine in a pipeline's tasks. */
package dev.isochron.database.stage.format;
