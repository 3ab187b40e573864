/** Reading and validating a stage's properties. */
package dev.isochron.support.properties;
