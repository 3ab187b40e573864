/** The CDAP plugins for Redshift. The artifact exports only this package. */
package dev.isochron.redshift.stage;
