/** Runs CDAP in a JVM of its own, on loopback, for the command line and the tests. */
package dev.isochron.sandbox;
