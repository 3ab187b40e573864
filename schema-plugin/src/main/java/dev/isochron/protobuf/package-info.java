/** The public API that converts Protobuf messages to records. */
package dev.isochron.protobuf;
