/** What a stage needs in a run: lineage, handing a job to its tasks, and reporting a failure. */
package dev.isochron.support.run;
