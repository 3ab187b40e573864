/** The actions and the post-action of every database. */
package dev.isochron.database.stage.action;
