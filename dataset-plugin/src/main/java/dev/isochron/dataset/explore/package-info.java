/** The CDAP application that exports datasets for {@code isochron explore}. */
package dev.isochron.dataset.explore;
