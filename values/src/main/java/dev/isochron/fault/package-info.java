/** Errors that name a problem and a remedy, and keep secrets out of both. */
package dev.isochron.fault;
