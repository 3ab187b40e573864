/** Reads, deploys and runs pipelines, and reports on their runs. */
package dev.isochron.cli.pipeline;
