/** CDAP's REST API, the embedded CDAP with its home folder, and installing the plugins. */
package dev.isochron.cli.cdap;
