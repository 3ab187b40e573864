/** The TypedFile source and the SchemaMatch transform. */
package dev.isochron.schema.stage;
