/** Kinds of value, their types, conversions and limits. It knows nothing of JDBC or of records. */
package dev.isochron.values;
