/** The CDAP plugins for Oracle. The artifact exports only this package. */
package dev.isochron.oracle.stage;
