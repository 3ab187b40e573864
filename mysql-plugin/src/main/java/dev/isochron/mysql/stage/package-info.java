/** The CDAP plugins for MySQL and MariaDB. The artifact exports only this package. */
package dev.isochron.mysql.stage;
