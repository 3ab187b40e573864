/** A file set's manifests and partitions, and the atomic commit of a load. */
package dev.isochron.dataset.store;
