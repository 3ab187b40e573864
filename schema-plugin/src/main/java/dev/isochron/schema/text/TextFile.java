package dev.isochron.schema.text;

import dev.isochron.schema.definition.Layout;
import dev.isochron.schema.file.DataFile;
import dev.isochron.schema.file.FileFormat;
import dev.isochron.schema.file.FileOptions;
import dev.isochron.schema.file.FilePlace;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A delimited or fixed-width file, which can be read as cells more than once. */
public final class TextFile {
  final TextColumns columns;
  private final DataFile file;
  private final FileFormat format;
  private final Layout layout;
  private final FileOptions options;

  /** One reading of it. */
  static final class Pass implements Closeable {
    final DecodedText text;
    final CellRows rows;

    Pass(DecodedText text, CellRows rows) {
      this.text = text;
      this.rows = rows;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }

  public TextFile(DataFile file, FileFormat format, Layout layout, FileOptions options) {
    this.file = file;
    this.format = format;
    this.layout = layout;
    this.options = options;
    columns = new TextColumns(layout, options);
  }

  Schema schema() {
    return layout.schema();
  }

  FilePlace place() {
    return file.place();
  }

  Pass open() throws IOException {
    return file.open(
        content -> {
          DecodedText text = new DecodedText(content, options.encoding(), place());
          Head head = new Head(text);
          return new Pass(
              text, format == FileFormat.FIXED ? fixed(head, text) : delimited(head, text));
        });
  }

  private CellRows delimited(Head head, DecodedText rest) throws IOException {
    Grid grid = new GridFinder(head, columns, options, place()).find();
    return new DelimitedRows(
        grid, new RowText(head, grid.firstLine, rest, place()), columns.count());
  }

  private CellRows fixed(Head head, DecodedText rest) throws IOException {
    int[] widths =
        schema().getFields().stream()
            .mapToInt(
                field -> layout.widthOf(field.getName()).orElseThrow(IllegalStateException::new))
            .toArray();
    FixedHeader header = FixedHeader.find(head, columns, widths, options, place());
    return new FixedRows(
        header, columns, new RowText(head, header.line.orElse(1), rest, place()), rest::isUtf8);
  }

  /** Reads it all, for what each column shows. The order of the rows thus never decides a value. */
  List<Evidence> survey() throws IOException {
    List<Set<Habit>> byColumn =
        Stream.generate(() -> EnumSet.noneOf(Habit.class))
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
    Set<Habit> inFile = EnumSet.noneOf(Habit.class);
    byColumn.forEach(inFile::addAll);
    return byColumn.stream().map(shown -> new Evidence(shown, inFile)).collect(Collectors.toList());
  }
}
