/** Words errors for the terminal: with the command's flags, and with no secret. */
package dev.isochron.cli.errors;
