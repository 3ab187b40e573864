/** SQL as text: quoting names, scanning users' statements, and spelling joins. */
package dev.isochron.database.sql;
