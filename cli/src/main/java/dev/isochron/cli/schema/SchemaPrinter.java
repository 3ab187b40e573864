package dev.isochron.cli.schema;

import dev.isochron.database.table.Table;
import dev.isochron.fault.MessageText;
import dev.isochron.fields.TypeNames;
import dev.isochron.schema.Definition;
import dev.isochron.schema.Definitions;
import dev.isochron.schema.definition.ResolvedSchema;
import dev.isochron.schema.definition.Unions;
import dev.isochron.support.source.SourceColumn;
import io.cdap.cdap.api.data.schema.Schema;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Definitions and tables as text, in aligned columns. */
public final class SchemaPrinter {
  private final PrintWriter out;

  public SchemaPrinter(PrintWriter out) {
    this.out = out;
  }

  public void list(Definitions definitions) {
    print(
        List.of("Id", "Kind", "Description"),
        definitions.all().stream()
            .map(each -> List.of(each.id(), each.kind().toString(), each.description()))
            .toList());
  }

  public void show(Definition definition, ResolvedSchema resolved) {
    String description = definition.description().isEmpty() ? "" : ": " + definition.description();
    out.println(MessageText.line(definition.id() + " (" + definition.kind() + ")" + description));
    definition
        .metadata()
        .forEach((name, value) -> out.println(MessageText.line("  " + name + "=" + value)));
    List<List<String>> rows = new ArrayList<>();
    addFields("", resolved.schema(), resolved, rows);
    print(List.of("Field", "Type", "Nullable", "Width", "Number"), rows);
  }

  private static void addFields(
      String prefix, Schema holder, ResolvedSchema resolved, List<List<String>> rows) {
    switch (holder.getType()) {
      case ARRAY -> addFields(prefix, holder.getComponentSchema(), resolved, rows);
      case MAP -> addFields(prefix, holder.getMapSchema().getValue(), resolved, rows);
      case UNION ->
          holder.getUnionSchemas().forEach(branch -> addFields(prefix, branch, resolved, rows));
      case RECORD -> {
        for (Schema.Field field : holder.getFields()) {
          String path = prefix + field.getName();
          rows.add(
              List.of(
                  path,
                  TypeNames.of(field.getSchema()),
                  yesOrNo(Unions.takesNull(field.getSchema())),
                  resolved.widthOf(path).map(String::valueOf).orElse(""),
                  resolved.numberOf(path).map(String::valueOf).orElse("")));
          addFields(path + ".", field.getSchema(), resolved, rows);
        }
      }
      default -> {}
    }
  }

  public void show(Table table, List<SourceColumn> columns) {
    out.println(MessageText.line(table.name() + " (table)"));
    print(
        List.of("Field", "Type", "Nullable", "Declared as", "Key"),
        columns.stream()
            .map(
                column ->
                    List.of(
                        column.name(),
                        column.inferredType().orElse("unknown"),
                        yesOrNo(table.column(column.name()).isNullable()),
                        column.declaration(),
                        table.key().contains(column.name())
                            ? String.valueOf(table.key().indexOf(column.name()) + 1)
                            : ""))
            .toList());
  }

  private static String yesOrNo(boolean answer) {
    return answer ? "yes" : "no";
  }

  /** A column that is empty in every row is left out. */
  private void print(List<String> headings, List<List<String>> rows) {
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (int column = 0; column < headings.size(); column++) {
      List<String> cells = new ArrayList<>(List.of(headings.get(column)));
      for (List<String> row : rows) {
        cells.add(MessageText.line(row.get(column)));
      }
      if (column == 0 || cells.stream().skip(1).anyMatch(cell -> !cell.isEmpty())) {
        int width = cells.stream().mapToInt(String::length).max().orElseThrow() + 2;
        for (int line = 0; line < cells.size(); line++) {
          lines
              .get(line)
              .append(cells.get(line))
              .append(" ".repeat(width - cells.get(line).length()));
        }
      }
    }
    lines.forEach(line -> out.println(line.toString().stripTrailing()));
  }
}
