/** What all data formats share: options, limits, error locations and invalid rows. */
package dev.isochron.schema.file;
