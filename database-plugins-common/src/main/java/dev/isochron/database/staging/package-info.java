/**
 * An atomic load's staging tables, their lease and ledger, and the sweep of those that were left.
 */
package dev.isochron.database.staging;
