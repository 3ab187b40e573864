/** Going on in a transaction after a statement has failed. */
package dev.isochron.database.transaction;
