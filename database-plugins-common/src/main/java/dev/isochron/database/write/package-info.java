/** A load and its tasks: the engine's entry points for writing. */
package dev.isochron.database.write;
