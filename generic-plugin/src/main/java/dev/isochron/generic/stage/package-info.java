/** The CDAP plugins for any JDBC URL. The artifact exports only this package. */
package dev.isochron.generic.stage;
