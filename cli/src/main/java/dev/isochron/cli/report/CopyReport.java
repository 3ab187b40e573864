package dev.isochron.cli.report;

import static dev.isochron.cli.report.SummaryTable.count;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.isochron.database.definition.LeftBehind;
import dev.isochron.database.table.TableName;
import dev.isochron.database.write.plan.LoadSpec;
import dev.isochron.transfer.copy.CopyOptions;
import dev.isochron.transfer.copy.CopyPlan;
import dev.isochron.transfer.copy.PlannedTable;
import dev.isochron.transfer.copy.TableProgress;
import dev.isochron.transfer.copy.TableProgress.Status;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** What a copy between databases will do, or has done. */
public record CopyReport(CopyPlan plan, CommandOutput output) {
  /** For a dry run. */
  public void showPlan() {
    PrintWriter out = output.out();
    SummaryTable summary = new SummaryTable("Table", "Target", "Action");
    for (PlannedTable table : plan.plannedTables()) {
      String name = table.copy.source.name().toString();
      String action = action(table);
      summary.add(name, table.target, action);
      output
          .entry(name)
          .status("planned")
          .text("target", table.target.toString())
          .text("action", action);
    }
    summary.lines().forEach(out::println);
    List<String> statements = plan.statements();
    output.detail("statements", CommandOutput.texts(statements));
    if (!statements.isEmpty()) {
      out.println();
      statements.forEach(sql -> out.println(sql + ";"));
    }
    showLeftBehind("Will be left behind:");
    out.println("\nThis was a dry run. Nothing was changed.");
  }

  private static String action(PlannedTable table) {
    CopyOptions options = table.copy.options;
    if (table.isNew()) {
      return "create";
    }
    if (options.replaces) {
      return "replace";
    }
    return options.upserts ? "upsert" : "append";
  }

  /**
   * Shows how each table fared.
   *
   * @param finalError the message that the command will end with, which is not to be repeated
   */
  public void conclude(
      List<TableProgress> tables, Function<Exception, String> messages, String finalError) {
    SummaryTable summary =
        new SummaryTable("Table", "Target", "Status", "Read", "Written", "Rejected");
    long rows = 0;
    int copied = 0;
    boolean hasCreated = false;
    for (int i = 0; i < tables.size(); i++) {
      TableProgress table = tables.get(i);
      PlannedTable planned = plan.plannedTables().get(i);
      boolean isCopied = table.status() == Status.COPIED;
      // Only a direct load leaves its rows behind when it fails.
      long written =
          isCopied || table.table().options.loadMode == LoadSpec.Mode.DIRECT ? table.written() : 0;
      summary.add(
          table.name(),
          planned.target,
          isCopied && planned.isNew() ? "created" : word(table.status()),
          table.read(),
          written,
          table.rejected());
      ResultEntry entry =
          output
              .entry(table.name().toString())
              .status(word(table.status()))
              .text("target", planned.target.toString())
              .count("read", table.read())
              .count("written", written)
              .count("rejected", table.rejected());
      Optional.ofNullable(table.failure())
          .map(messages)
          .ifPresent(
              message -> {
                entry.text("error", message);
                if (!finalError.contains(message)) {
                  boolean namesTable = message.contains("'" + table.name() + "'");
                  output
                      .err()
                      .println(
                          "Error: "
                              + (namesTable ? "" : "Cannot copy table '" + table.name() + "'. ")
                              + message);
                }
              });
      if (isCopied) {
        warnOfChanges(table);
        rows += written;
        copied++;
        hasCreated |= planned.isNew();
      }
    }
    summary.lines().forEach(output.out()::println);
    if (hasCreated) {
      showLeftBehind("Left behind:");
    }
    if (copied == tables.size()) {
      output
          .out()
          .printf(
              Locale.ROOT,
              "%nCopied %s. Wrote %s in %.1f s.%n",
              count(copied, "table"),
              count(rows, "row"),
              output.seconds());
    }
  }

  private void warnOfChanges(TableProgress table) {
    warnIfAny(table, table.truncatedValues(), "truncated");
    warnIfAny(table, table.invalidValues(), "invalid");
    warnIfAny(table, table.emptiedValues(), "empty and stored as NULL");
  }

  private void warnIfAny(TableProgress table, long values, String what) {
    if (values > 0) {
      output.warn(
          "In table '"
              + table.name()
              + "', "
              + count(values, "value")
              + (values == 1 ? " was " : " were ")
              + what
              + ".");
    }
  }

  private void showLeftBehind(String heading) {
    JsonArray list = new JsonArray();
    if (!plan.leftBehind().isEmpty()) {
      output.out().println("\n" + heading);
    }
    for (LeftBehind item : plan.leftBehind()) {
      output.out().println("  " + SummaryTable.printable(item));
      JsonObject json = new JsonObject();
      json.addProperty("kind", item.kind());
      json.addProperty("name", item.name());
      json.addProperty("table", item.table().map(TableName::toString).orElse(null));
      json.addProperty("reason", item.reason());
      list.add(json);
    }
    output.detail("leftBehind", list);
  }

  static String word(Status status) {
    return status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
