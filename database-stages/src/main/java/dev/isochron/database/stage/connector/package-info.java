/** What Studio does with a saved connection: test, browse and sample. */
package dev.isochron.database.stage.connector;
