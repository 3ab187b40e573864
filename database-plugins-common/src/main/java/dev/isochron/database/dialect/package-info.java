/** The contract that each database implements, and an open connection with its dialect. */
package dev.isochron.database.dialect;
