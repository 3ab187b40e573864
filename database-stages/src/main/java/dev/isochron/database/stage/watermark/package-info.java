/** Keeping watermarks in a file set, and moving one only when a run has succeeded. */
package dev.isochron.database.stage.watermark;
