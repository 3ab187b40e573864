/** Protobuf descriptors and files of length-delimited messages. */
package dev.isochron.schema.protobuf;
