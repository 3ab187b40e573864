/** The dialect of standard SQL, for H2 and for any driver that has no other. */
package dev.isochron.database.standard;
