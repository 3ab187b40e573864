/** Reads and writes records as Avro and Parquet files. */
package dev.isochron.dataset.format;
