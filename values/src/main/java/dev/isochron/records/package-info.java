/** The public mapper between Java classes and CDAP's records. */
package dev.isochron.records;
