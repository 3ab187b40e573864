/** The bytes of a bulk transfer, which the dialects fill. */
package dev.isochron.database.bulk;
