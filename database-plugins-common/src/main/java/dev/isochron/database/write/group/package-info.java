/** Loads into many tables, new and existing, of which all arrive or none. */
package dev.isochron.database.write.group;
