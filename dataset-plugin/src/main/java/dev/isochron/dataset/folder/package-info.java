/** File operations on the local disk or a Hadoop file system. */
package dev.isochron.dataset.folder;
