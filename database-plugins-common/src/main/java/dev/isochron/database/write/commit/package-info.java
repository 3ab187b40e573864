/** The commit protocols, which make one result of many tasks' rows. */
package dev.isochron.database.write.commit;
