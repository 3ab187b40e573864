/** A build step that generates each plugin artifact's widgets and documentation for Studio. */
package dev.isochron.widgets;
