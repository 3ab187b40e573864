/** What a dialect declares about its JDBC driver, and the means to reach a driver's own classes. */
package dev.isochron.database.connect.driver;
