package dev.isochron.schema.avro;

import java.io.IOException;
import javax.annotation.Nullable;

/** Reads one value of a file's type as one of a definition's. */
@FunctionalInterface
interface AvroValue {
  @Nullable
  Object read(AvroInput in) throws IOException;
}
