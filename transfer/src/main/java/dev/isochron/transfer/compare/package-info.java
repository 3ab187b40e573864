/** Compares two tables by exact values, with an external sort and a merge join. */
package dev.isochron.transfer.compare;
