/** Converts a row's values to their fields' types, and tracks those that do not fit. */
package dev.isochron.schema.value;
