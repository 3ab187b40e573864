/** Chooses the files for a range of time, and reads their records. */
package dev.isochron.dataset.read;
