/** The dialects of BigQuery and Spanner, which both speak GoogleSQL. */
package dev.isochron.generic.google;
