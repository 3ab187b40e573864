package dev.isochron.schema.text;

import dev.isochron.schema.file.FileRows;
import dev.isochron.schema.file.UnfitRowHandler;
import dev.isochron.schema.value.UnfitValue;
import dev.isochron.support.source.SourceRecord;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.annotation.Nullable;

/** Makes records of a text file's cells. */
public final class TextRows implements FileRows {
  private final TextFile file;
  private final TextFile.Pass pass;
  private final UnfitRowHandler unfitRows;
  private final Consumer<String> warnings;
  private final CellContext context = new CurrentCell();
  @Nullable private List<ColumnHints> evidence;
  private int field;

  private boolean hasRows;

  /** That of the cell that is being read. */
  private final class CurrentCell implements CellContext {
    @Override
    public ColumnHints evidence() {
      try {
        if (evidence == null) {
          evidence = file.survey();
        }
        return evidence.get(field);
      } catch (IOException e) {
        throw file.place().unreadable(e);
      }
    }

    @Override
    public boolean isCommaSeparated() {
      return pass.rows.isCommaSeparated();
    }
  }

  public TextRows(TextFile file, UnfitRowHandler unfitRows, Consumer<String> warnings)
      throws IOException {
    this.file = file;
    this.pass = file.open();
    this.unfitRows = unfitRows;
    this.warnings = warnings;
  }

  @Override
  @Nullable
  public SourceRecord next() throws IOException {
    String[] cells = pass.rows.next();
    if (cells == null) {
      pass.skipped.report().ifPresent(warnings);
      if (!hasRows) {
        warnings.accept(file.place() + " has no rows.");
      }
      return null;
    }
    hasRows = true;
    StructuredRecord.Builder record = StructuredRecord.builder(file.schema());
    for (field = 0; field < cells.length; field++) {
      TextColumn column = file.columns.get(field);
      try {
        record.set(column.name, column.read(cells[field], context, unfitRows.conversions()));
      } catch (AmbiguousValueException e) {
        throw e.at(pass.rows.place().column(column.name), cells[field]);
      }
    }
    Optional<UnfitValue> unfit = unfitRows.conversions().endRow();
    return unfit.isPresent()
        ? unfitRows.setAside(unfit.get(), pass.rows.place(), propertyFor(unfit.get()), cells)
        : new SourceRecord(record.build(), null);
  }

  private Optional<String> propertyFor(UnfitValue value) {
    return file.columns
        .get(file.columns.names.fieldOf(value.field()).getAsInt())
        .notation
        .property();
  }

  @Override
  public void close() throws IOException {
    pass.close();
  }
}
