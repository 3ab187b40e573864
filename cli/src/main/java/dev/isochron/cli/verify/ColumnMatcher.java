package dev.isochron.cli.verify;

import dev.isochron.values.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Pairs the columns of two tables by name, and finds those that a user names. */
final class ColumnMatcher {
  /** A column's name on each side that has it. */
  record Match(Map<Side, String> names) {
    boolean isPaired() {
      return names.size() == 2;
    }

    Side firstSide() {
      return names.containsKey(Side.FROM) ? Side.FROM : Side.TO;
    }

    String name() {
      return on(firstSide());
    }

    String on(Side side) {
      return Objects.requireNonNull(names.get(side));
    }
  }

  private final List<Match> matches = new ArrayList<>();

  ColumnMatcher(BothSides<List<String>> names) {
    Set<String> unpaired = new LinkedHashSet<>(names.to());
    for (String name : names.from()) {
      // Both ways, or 'a' and 'A' would share one partner.
      Optional<String> partner =
          find(name, names.to()).filter(to -> find(to, names.from()).equals(Optional.of(name)));
      partner.ifPresent(unpaired::remove);
      matches.add(
          new Match(
              partner
                  .map(to -> Map.of(Side.FROM, name, Side.TO, to))
                  .orElse(Map.of(Side.FROM, name))));
    }
    unpaired.forEach(name -> matches.add(new Match(Map.of(Side.TO, name))));
  }

  private static Optional<String> find(String wanted, List<String> names) {
    return Names.find(wanted, names).stream().mapToObj(names::get).findFirst();
  }

  List<Match> all() {
    return matches;
  }

  /** The columns that have exactly these names on one side. */
  List<Match> on(Side side, List<String> names) {
    return names.stream()
        .flatMap(name -> matches.stream().filter(match -> name.equals(match.names().get(side))))
        .toList();
  }

  /** The columns that a user means. */
  List<Match> named(List<String> typed) {
    return typed.stream().map(this::named).distinct().toList();
  }

  private Match named(String typed) {
    List<String> names = matches.stream().map(Match::name).toList();
    return Names.find(typed, names).stream()
        .mapToObj(matches::get)
        .findFirst()
        .orElseThrow(
            () ->
                new ColumnChoiceException(
                    "Neither table has a column '%s'. They have %s."
                        .formatted(
                            ReportText.name(typed),
                            names.stream()
                                .map(ReportText::name)
                                .collect(Collectors.joining(", ")))));
  }
}
