/** Running an action's SQL. */
package dev.isochron.database.script;
