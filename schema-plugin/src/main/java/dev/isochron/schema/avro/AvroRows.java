package dev.isochron.schema.avro;

import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.UnusableSchemaException;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.schema.file.FileRows;
import dev.isochron.schema.file.UnfitRowHandler;
import dev.isochron.support.source.SourceRecord;
import io.cdap.cdap.api.data.format.StructuredRecord;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import javax.annotation.Nullable;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;

/** Reads an Avro container file. */
public final class AvroRows implements FileRows {
  private final InputStream content;
  private final FileLocation file;
  private final UnfitRowHandler unfitRows;
  private final AvroBlocks blocks;
  private final AvroValue binding;
  private AvroInput block;
  private long leftInBlock;
  private long number;

  public AvroRows(
      BufferedInputStream content,
      FileLocation file,
      ResolvedSchema resolved,
      UnfitRowHandler unfitRows)
      throws IOException {
    this.content = content;
    this.file = file;
    this.unfitRows = unfitRows;
    this.block = new AvroInput(new byte[0], unfitRows.conversions(), () -> file);
    try {
      blocks = new AvroBlocks(content, file);
      org.apache.avro.Schema written = AvroParser.parseLeniently(blocks.schema());
      // Refuses one that is too deep, or holds itself.
      AvroTypes.resolve(written);
      binding = AvroBindings.of(written, resolved, file);
    } catch (EOFException e) {
      throw file.endsEarly();
    } catch (UnusableSchemaException e) {
      throw file.failure(
          "its schema cannot be used. " + e.problem(), "Have the file written with another.");
    } catch (AvroRuntimeException
        | InvalidNumberEncodingException
        | UnsupportedOperationException e) {
      throw file.damaged("its header cannot be read");
    }
  }

  @Override
  @Nullable
  public SourceRecord next() throws IOException {
    number++;
    try {
      if (!hasRecord()) {
        return null;
      }
      leftInBlock--;
      return unfitRows.endRecord(decode(), file, number);
    } catch (EOFException e) {
      throw location().endsEarly();
    } catch (InvalidNumberEncodingException e) {
      throw location().damaged("a number has no end");
    }
  }

  private boolean hasRecord() throws IOException {
    while (leftInBlock == 0) {
      if (block.left() > 0) {
        throw location().damaged("a block holds more than its records");
      }
      // Two of the largest blocks would not fit a small heap.
      block = new AvroInput(new byte[0], unfitRows.conversions(), this::location);
      byte[] next = blocks.next(location());
      if (next == null) {
        return false;
      }
      block = new AvroInput(next, unfitRows.conversions(), this::location);
      leftInBlock = blocks.count;
    }
    return true;
  }

  private StructuredRecord decode() throws IOException {
    try {
      Object record = Objects.requireNonNull(binding.read(block));
      block.endRecord();
      return (StructuredRecord) record;
    } catch (EOFException e) {
      throw location().damaged("a record runs past the end of its block");
    }
  }

  private FileLocation location() {
    return file.record(number);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
