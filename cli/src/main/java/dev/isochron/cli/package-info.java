/** The commands and their options. They parse, call the packages beneath, and print. */
package dev.isochron.cli;
