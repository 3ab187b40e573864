/** CDAP's field types: how a record stores each, and what they are as data types. */
package dev.isochron.fields;
