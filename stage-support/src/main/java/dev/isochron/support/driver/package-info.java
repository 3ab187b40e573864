/** Unloads a JDBC driver once CDAP has closed its class loader. */
package dev.isochron.support.driver;
