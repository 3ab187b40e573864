package dev.isochron.cli.verify;

import dev.isochron.cli.cdap.CliException;
import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.read.query.ResultColumn;
import dev.isochron.database.table.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which columns are compared and how, which of them are the key, and which cannot be compared. */
final class ColumnPlan {
  /** A column that both tables have. */
  record Pair(String name, BothSides<Column> columns, BothSides<CellForm> forms) {}

  private final Map<ColumnMatcher.Match, Pair> compared = new LinkedHashMap<>();
  private final Map<ColumnMatcher.Match, String> gaps = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Pair> pairs;
  private final int keySize;

  ColumnPlan(BothSides<OpenTable> tables, VerifySpec spec) {
    ColumnMatcher names = new ColumnMatcher(BothSides.of(side -> tables.on(side).columnNames()));
    List<ColumnMatcher.Match> excluded = names.named(spec.excluded());
    List<ColumnMatcher.Match> key =
        spec.key().isEmpty() ? primaryKey(tables, names, excluded) : names.named(spec.key());
    Set<ColumnMatcher.Match> wanted = new LinkedHashSet<>(key);
    wanted.addAll(spec.columns().isEmpty() ? names.all() : names.named(spec.columns()));
    excluded.forEach(wanted::remove);
    if (wanted.isEmpty()) {
      throw new ColumnChoiceException("No column is left to compare.");
    }
    List<String> leftOut =
        names.all().stream()
            .filter(match -> !wanted.contains(match))
            .map(match -> ReportText.name(match.name()))
            .toList();
    if (!leftOut.isEmpty()) {
      notes.add("Left out: " + String.join(", ", leftOut) + ".");
    }
    pair(wanted, tables, spec.wallClockZone());
    Optional<ColumnMatcher.Match> unusable =
        key.stream().filter(match -> !compared.containsKey(match)).findFirst();
    if (unusable.isPresent() && !spec.key().isEmpty()) {
      throw new ColumnChoiceException(
          "The key's column %s %s."
              .formatted(
                  ReportText.of(unusable.get().name()),
                  gaps.getOrDefault(unusable.get(), "is left out")));
    }
    if (compared.isEmpty()) {
      throw new CliException("No column can be compared. " + String.join(" ", gaps()));
    }
    pairs = List.copyOf(compared.values());
    keySize = unusable.isPresent() ? 0 : key.size();
  }

  private static List<ColumnMatcher.Match> primaryKey(
      BothSides<OpenTable> tables, ColumnMatcher names, List<ColumnMatcher.Match> excluded) {
    return Stream.of(Side.values())
        .map(side -> names.on(side, tables.on(side).table().key()))
        .filter(key -> !key.isEmpty())
        .filter(key -> key.stream().allMatch(part -> part.isPaired() && !excluded.contains(part)))
        .findFirst()
        .orElse(List.of());
  }

  private void pair(Set<ColumnMatcher.Match> wanted, BothSides<OpenTable> tables, ZoneId zone) {
    wanted.stream()
        .filter(match -> !match.isPaired())
        .forEach(match -> gaps.put(match, "is only in the " + match.firstSide() + " table"));
    List<ColumnMatcher.Match> paired =
        wanted.stream().filter(ColumnMatcher.Match::isPaired).toList();
    BothSides<List<Column>> described =
        BothSides.of(
            side ->
                ResultColumn.ofTable(
                    tables.on(side).database(),
                    tables.on(side).table(),
                    paired.stream().map(match -> match.on(side)).toList()));
    for (int i = 0; i < paired.size(); i++) {
      pair(
          paired.get(i),
          new BothSides<>(described.from().get(i), described.to().get(i)),
          tables,
          zone);
    }
  }

  private void pair(
      ColumnMatcher.Match match,
      BothSides<Column> described,
      BothSides<OpenTable> tables,
      ZoneId zone) {
    List<ComparedColumn> columns = new ArrayList<>();
    for (Side side : Side.values()) {
      Column column = described.on(side);
      Column declared =
          tables.on(side).table().columns().stream()
              .filter(each -> each.name().equals(match.on(side)))
              .findFirst()
              .orElse(column);
      Optional<ColumnMapping<?>> mapping = tables.on(side).database().dialect().types().map(column);
      if (mapping.isEmpty()) {
        gaps.put(
            match, "has the unknown type %s in the %s table".formatted(typeOf(declared), side));
        return;
      }
      columns.add(new ComparedColumn(declared, mapping.get()));
    }
    ComparedColumn from = columns.get(0);
    ComparedColumn to = columns.get(1);
    if (!from.isText() && !to.isText() && from.hasOffsets() != to.hasOffsets()) {
      notes.add(
          "Column %s keeps offsets in the %s table only, so those are not compared."
              .formatted(ReportText.of(match.name()), from.hasOffsets() ? Side.FROM : Side.TO));
    }
    boolean isOneMake = tables.from().database().isSameMakeAs(tables.to().database());
    CellForm.forPair(new BothSides<>(from, to), isOneMake, zone)
        .ifPresentOrElse(
            forms -> compared.put(match, new Pair(match.name(), described, forms)),
            () ->
                gaps.put(
                    match,
                    "is %s in one table and %s in the other, which have no value in common"
                        .formatted(typeOf(from.declared()), typeOf(to.declared()))));
  }

  private static String typeOf(Column column) {
    return ReportText.name(column.declaration());
  }

  /** The key's columns come first. */
  List<Pair> pairs() {
    return pairs;
  }

  /** Zero if whole rows are matched. */
  int keySize() {
    return keySize;
  }

  /** Sentences on what is not compared, though it is no gap. */
  List<String> notes() {
    return notes;
  }

  /** A sentence for each column that cannot be compared. */
  List<String> gaps() {
    return gaps.entrySet().stream()
        .map(gap -> "Column " + ReportText.of(gap.getKey().name()) + " " + gap.getValue() + ".")
        .toList();
  }
}
