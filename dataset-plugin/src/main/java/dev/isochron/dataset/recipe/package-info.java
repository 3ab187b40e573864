/** Parses and runs the DateTime transform's directives. */
package dev.isochron.dataset.recipe;
