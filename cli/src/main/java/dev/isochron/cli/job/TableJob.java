package dev.isochron.cli.job;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.database.dialect.Database;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import dev.isochron.transfer.copy.TableChoice;
import dev.isochron.transfer.copy.TableOverrides;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that a command is to work on, and the settings of each, before any is looked up.
 *
 * @param own by the names and patterns of a job file's items
 */
public record TableJob<T extends TableJob.Settings>(
    List<String> patterns, List<String> exclusions, T defaults, Map<String, T> own) {
  /** A command's settings for a table. */
  public interface Settings {
    TableSettings table();
  }

  /** A table, and the settings that apply to it. */
  public record Chosen<T>(Table source, T settings) {}

  /** The settings that may come to apply. */
  public Stream<T> settings() {
    return Stream.concat(
        own.values().stream(),
        patterns.stream().allMatch(own::containsKey) ? Stream.empty() : Stream.of(defaults));
  }

  /** A table gets the settings of the item that names it, or else of the first that matches it. */
  public List<Chosen<T>> choose(Database database) {
    List<Table> tables = TableChoice.of(database, patterns, exclusions);
    Map<TableName, T> byTable = TableOverrides.resolve(database, own);
    List<Chosen<T>> chosen =
        tables.stream()
            .map(table -> new Chosen<>(table, byTable.getOrDefault(table.name(), defaults)))
            .toList();
    requireOneEach(chosen);
    return chosen;
  }

  /** Fails if a target's name would go to more than one table. */
  private void requireOneEach(List<Chosen<T>> chosen) {
    chosen.stream()
        .map(each -> each.settings().table().toTable())
        .filter(Objects::nonNull)
        .collect(Collectors.groupingBy(name -> name, Collectors.counting()))
        .forEach(
            (name, tables) -> {
              if (tables > 1) {
                throw new CliException(
                    "--to-table names one table, and --table gives " + tables + ".");
              }
            });
  }
}
