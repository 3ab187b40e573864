/** A connection's settings, and the login through a driver under a deadline. */
package dev.isochron.database.connect.login;
