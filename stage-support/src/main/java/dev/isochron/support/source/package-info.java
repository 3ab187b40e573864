/** What a source emits: records, errors, metrics and the description of its columns. */
package dev.isochron.support.source;
