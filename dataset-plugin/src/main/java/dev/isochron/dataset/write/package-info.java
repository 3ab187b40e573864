/** Writes a task's records into files, and runs the steps of a load. */
package dev.isochron.dataset.write;
