package dev.isochron.cli.explore;

import dev.isochron.dataset.explore.Exports;
import dev.isochron.dataset.schema.FieldPath;
import dev.isochron.dataset.schema.Schemas;
import dev.isochron.fields.FieldCodec;
import dev.isochron.fields.SchemaTypes;
import dev.isochron.values.Kind;
import io.cdap.cdap.api.common.Bytes;
import io.cdap.cdap.api.data.format.StructuredRecord;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A CDAP table, as the explore application exported it.
 *
 * @param schemaJson empty if the table has none, and so shows one row for each of its cells
 */
record TableDataset(String name, String schemaJson, String rowField, Path export)
    implements QueryableDataset {
  private static final String REMEDY = "Give the table the schema that its rows were written with.";
  private static final Schema BYTES = Schema.of(Schema.Type.BYTES);
  private static final Schema CELL =
      Schema.recordOf(
          "cell",
          Schema.Field.of("row_key", BYTES),
          Schema.Field.of("column_name", Schema.of(Schema.Type.STRING)),
          Schema.Field.of("value", BYTES));

  @Override
  public void addTo(ParquetCopies copies) throws IOException {
    Schema schema = schemaJson.isEmpty() ? CELL : allNullable(Schema.parseJson(schemaJson));
    Schema shown = ParquetCopies.queryable(schema);
    Deque<StructuredRecord> waiting = new ArrayDeque<>();
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(export)))) {
      copies.write(
          "",
          shown,
          () -> {
            while (waiting.isEmpty()) {
              Map<String, byte[]> cells = new LinkedHashMap<>();
              byte[] key = Exports.readRow(in, cells);
              if (key == null) {
                return null;
              }
              waiting.addAll(
                  schemaJson.isEmpty()
                      ? cellsOf(key, cells)
                      : List.of(rowOf(key, cells, schema, shown)));
            }
            return waiting.remove();
          });
    }
  }

  /** A table stores nothing for an empty value. */
  private static Schema allNullable(Schema schema) {
    return Schema.recordOf(
        "row",
        schema.getFields().stream()
            .map(
                field ->
                    Schema.Field.of(field.getName(), Schemas.nullableIf(true, field.getSchema())))
            .toList());
  }

  private static List<StructuredRecord> cellsOf(byte[] key, Map<String, byte[]> cells) {
    return cells.entrySet().stream()
        .map(
            cell ->
                StructuredRecord.builder(CELL)
                    .set("row_key", key)
                    .set("column_name", cell.getKey())
                    .set("value", cell.getValue())
                    .build())
        .toList();
  }

  private StructuredRecord rowOf(
      byte[] key, Map<String, byte[]> cells, Schema schema, Schema shown) {
    StructuredRecord.Builder row = StructuredRecord.builder(shown);
    for (Schema.Field field : schema.getFields()) {
      byte[] cell = field.getName().equals(rowField) ? key : cells.get(field.getName());
      if (cell != null) {
        row.set(field.getName(), valueOf(cell, field));
      }
    }
    return row.build();
  }

  private Object valueOf(byte[] cell, Schema.Field field) {
    Schema type = SchemaTypes.withoutNull(field.getSchema());
    int length =
        switch (type.getType()) {
          case BOOLEAN -> 1;
          case INT, FLOAT -> Integer.BYTES;
          case LONG, DOUBLE -> Long.BYTES;
          default -> cell.length;
        };
    if (cell.length != length) {
      throw FieldPath.of(name)
          .child(field.getName())
          .unfit(
              Kind.BYTES.format(cell),
              "does not have the size of its type, " + type.getDisplayName(),
              REMEDY);
    }
    return switch (type.getType()) {
      case BOOLEAN -> Bytes.toBoolean(cell);
      case INT -> Bytes.toInt(cell);
      case LONG -> Bytes.toLong(cell);
      case FLOAT -> Bytes.toFloat(cell);
      case DOUBLE -> Bytes.toDouble(cell);
      case BYTES ->
          Schemas.isWideDecimal(type) ? FieldCodec.of(type).orElseThrow().describe(cell) : cell;
      default -> textOf(cell, field);
    };
  }

  private String textOf(byte[] cell, Schema.Field field) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(cell)).toString();
    } catch (CharacterCodingException e) {
      throw FieldPath.of(name)
          .child(field.getName())
          .unfit(Kind.BYTES.format(cell), "is not UTF-8", REMEDY);
    }
  }
}
