/** The TimePartitioned source and sink, the DateTime transform, and their Hadoop formats. */
package dev.isochron.dataset.stage;
