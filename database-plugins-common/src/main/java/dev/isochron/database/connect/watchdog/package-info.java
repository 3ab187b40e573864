/** Notices calls that wait on a lost connection, and tracks whether a connection can be reused. */
package dev.isochron.database.connect.watchdog;
