/** The transaction that moves staged rows into their target. */
package dev.isochron.database.write.publish;
