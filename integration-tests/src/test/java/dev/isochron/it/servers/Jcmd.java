package dev.isochron.it.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks into another JVM. */
public record Jcmd(long pid) {
  public String run(String... command) {
    ProcessBuilder jcmd = new ProcessBuilder(Programs.ofJdk("jcmd"), Long.toString(pid));
    jcmd.command().addAll(List.of(command));
    try {
      return new String(
          jcmd.redirectErrorStream(true).start().getInputStream().readAllBytes(),
          StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It stops the JVM for a full collection. */
  public long liveHeapBytes() {
    return number("Total\\s+\\d+\\s+(\\d+)", run("GC.class_histogram"));
  }

  public long metaspaceBytes() {
    return number("Metaspace\\s+used (\\d+)K", run("GC.heap_info")) * 1024;
  }

  private static long number(String pattern, String output) {
    Matcher found = Pattern.compile(pattern).matcher(output);
    if (!found.find()) {
      throw new IllegalStateException("jcmd gave no figure:\n" + output);
    }
    return Long.parseLong(found.group(1));
  }
}
