/** Finding the keys at which a read is split. */
package dev.isochron.database.read.split;
