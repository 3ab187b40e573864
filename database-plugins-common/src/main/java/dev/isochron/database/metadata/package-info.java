/** Looking things up in a database's catalog. */
package dev.isochron.database.metadata;
