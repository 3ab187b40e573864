package dev.isochron.schema.file;

import dev.isochron.support.source.SourceRecord;
import java.io.Closeable;
import java.io.IOException;
import javax.annotation.Nullable;

/** A file that is being read. */
public interface FileRows extends Closeable {
  /** Null after the last row. */
  @Nullable
  SourceRecord next() throws IOException;
}
