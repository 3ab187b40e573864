package dev.isochron.schema.text;

import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.SchemaProperty;
import dev.isochron.schema.file.DataFile;
import dev.isochron.schema.file.FileFormat;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.file.Style;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A delimited or fixed-width file, which can be read as cells more than once. */
public final class TextFile {
  /** A ZIP or a new workbook, an old workbook, Parquet, and Avro. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0|PAR1\\x15|Obj\\x01");

  private static final int SIGNATURE_LENGTH = 5;

  final TextColumns columns;
  private final DataFile file;
  private final FileFormat format;
  private final ResolvedSchema layout;
  private final FileOptions options;

  /** One reading of it. */
  static final class Pass implements Closeable {
    final CellRows rows;
    final SkippedLines skipped;
    private final DecodedText text;

    Pass(DecodedText text, CellRows rows, SkippedLines skipped) {
      this.skipped = skipped;
      this.text = text;
      this.rows = rows;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }

  public TextFile(DataFile file, FileFormat format, ResolvedSchema layout, FileOptions options) {
    this.file = file;
    this.format = format;
    this.layout = layout;
    this.options = options;
    columns = new TextColumns(layout, options);
  }

  Schema schema() {
    return layout.schema();
  }

  FileLocation place() {
    return file.place();
  }

  Pass open() throws IOException {
    return file.open(
        content -> {
          refuseBinary(DataFile.peek(content, SIGNATURE_LENGTH));
          DecodedText text =
              DecodedText.of(content, options.encoding().orElse(StandardCharsets.UTF_8), file);
          FileHead head = new FileHead(text);
          refuseNul(head.line(1));
          SkippedLines skipped = new SkippedLines(place());
          return new Pass(
              text,
              format == FileFormat.FIXED
                  ? fixed(head, text, skipped)
                  : delimited(head, text, skipped),
              skipped);
        });
  }

  private void refuseBinary(byte[] start) {
    if (NOT_TEXT.matcher(new String(start, StandardCharsets.ISO_8859_1)).lookingAt()) {
      throw place()
          .failure(
              "it is a workbook, an archive, or an Avro or Parquet file, and not text.",
              "Save it as CSV, or set format to the one that it has.",
              SchemaProperty.FORMAT);
    }
  }

  /** UTF-16 of plain letters is also valid UTF-8, with a NUL beside each. */
  private void refuseNul(String firstLine) {
    if (!options.encoding().isPresent()
        && options.style() != Style.BCP
        && !options.delimiter().orElse("").contains("\0")
        && firstLine.contains("\0")) {
      throw place()
          .line(1)
          .failure(
              "it has NUL characters, as UTF-16 with no byte order mark does, or an export by bcp.",
              "Set encoding to the file's own, such as UTF-16LE, or style to bcp.",
              SchemaProperty.ENCODING,
              SchemaProperty.STYLE);
    }
  }

  private CellRows delimited(FileHead head, DecodedText rest, SkippedLines skipped)
      throws IOException {
    Grid grid = new GridFinder(head, columns, options, place()).find();
    int start = grid.hasHeader ? grid.firstLine : 1;
    skipped.add(SkippedLines.Reason.TITLE, 1, start);
    return new DelimitedRows(
        grid, new RowText(head, start, rest, place()), columns.count(), options, skipped);
  }

  private CellRows fixed(FileHead head, DecodedText rest, SkippedLines skipped) throws IOException {
    int[] widths =
        schema().getFields().stream()
            .mapToInt(
                field -> layout.widthOf(field.getName()).orElseThrow(IllegalStateException::new))
            .toArray();
    FixedHeader header = FixedHeader.find(head, columns, widths, options, place());
    int start = header.line.orElse(1);
    skipped.add(SkippedLines.Reason.TITLE, 1, start);
    return new FixedRows(
        header, columns, new RowText(head, start, rest, place()), rest.isUtf8(), options, skipped);
  }

  /** Reads it all, for what each column shows. The order of the rows thus never decides a value. */
  List<ColumnHints> survey() throws IOException {
    List<Set<FormatHint>> byColumn =
        Stream.generate(() -> EnumSet.noneOf(FormatHint.class))
            .limit(columns.count())
            .collect(Collectors.toList());
    try (Pass pass = open()) {
      for (String[] cells = pass.rows.next(); cells != null; cells = pass.rows.next()) {
        for (int field = 0; field < cells.length; field++) {
          if (cells[field] != null) {
            columns
                .get(field)
                .notation
                .shownBy(Cells.trim(cells[field]))
                .ifPresent(byColumn.get(field)::add);
          }
        }
      }
    }
    Set<FormatHint> inFile = EnumSet.noneOf(FormatHint.class);
    byColumn.forEach(inFile::addAll);
    return byColumn.stream()
        .map(shown -> new ColumnHints(shown, inFile))
        .collect(Collectors.toList());
  }
}
