package dev.isochron.it.benchmark;

import dev.isochron.it.servers.TestServer;
import java.util.List;

/** One copy of a table, whose keys count from 0, into a table on the server {@code to}. */
record Copy(TestServer server, String source, TestServer to, String target, long rows) {
  static final int SPLITS = 2;

  /** The condition of each split. */
  List<String> halves() {
    return List.of("id < " + rows / 2, "id >= " + rows / 2);
  }

  /** A way to copy. */
  @FunctionalInterface
  interface Copier {
    /** Does what is not timed, and gives the part that is. */
    Timed prepare(Copy copy) throws Exception;
  }

  @FunctionalInterface
  interface Timed {
    void run() throws Exception;
  }
}
