package dev.isochron.schema.text;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.CharSequenceReader;

/** The first lines of a file, numbered from 1, for detecting its header and delimiter. */
final class FileHead {
  /** How far down a header may be. */
  static final int LINES = 100;

  private static final int MAX_CHARACTERS = 1 << 20;
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private final StringBuilder text = new StringBuilder();
  private final List<Integer> starts = new ArrayList<>();
  private final boolean isWholeFile;

  FileHead(Reader file) throws IOException {
    char[] buffer = new char[8192];
    int ends = 0;
    int count = 0;
    // A CRLF counts twice, and the rows below the header are sampled too.
    while (count >= 0 && ends <= 4 * LINES && text.length() < MAX_CHARACTERS) {
      count = file.read(buffer);
      for (int i = 0; i < count; i++) {
        text.append(buffer[i]);
        ends += buffer[i] == '\r' || buffer[i] == '\n' ? 1 : 0;
      }
    }
    isWholeFile = count < 0;
    starts.add(0);
    for (Matcher end = LINE_END.matcher(text); end.find(); ) {
      starts.add(end.end());
    }
  }

  boolean isWholeFile() {
    return isWholeFile;
  }

  boolean isEmpty() {
    return text.length() == 0;
  }

  /** Those of the first {@link #LINES} that hold more than spaces. */
  List<Integer> nonBlankLines() {
    return IntStream.rangeClosed(1, Math.min(LINES, starts.size()))
        .filter(line -> !Cells.isBlank(line(line)))
        .boxed()
        .collect(Collectors.toList());
  }

  /** Without its line break. */
  String line(int number) {
    int end = number < starts.size() ? starts.get(number) : text.length();
    return LINE_END.matcher(text.substring(starts.get(number - 1), end)).replaceFirst("");
  }

  /** From the start of this line to the head's end. */
  Reader from(int line) {
    return new CharSequenceReader(text, starts.get(line - 1));
  }
}
