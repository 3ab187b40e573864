/** Questions about a dataset's schemas: their union, their fields, and the partition field. */
package dev.isochron.dataset.schema;
