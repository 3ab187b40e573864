/** Sessions and the pool that lends them: retries, set-up, reuse and eviction. */
package dev.isochron.database.connect;
