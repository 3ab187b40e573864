/** Planning a read, dividing it into splits, and reading each split as rows. */
package dev.isochron.database.read;
