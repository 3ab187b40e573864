package dev.isochron.transfer.compare;

import static java.util.stream.Collectors.toList;

import dev.isochron.values.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** Pairs the columns of two tables by name, and finds those that a user names. */
final class ColumnMatcher {
  /** A column of either table, or of both. */
  static final class Match {
    /** The first table that has it, and its name there. */
    final Side side;

    final String name;

    /** Its name in the second table, if both have it. */
    @Nullable final String partner;

    private Match(Side side, String name, @Nullable String partner) {
      this.side = side;
      this.name = name;
      this.partner = partner;
    }

    @Nullable
    String nameOn(Side wanted) {
      return wanted == side ? name : partner;
    }
  }

  final List<Match> all = new ArrayList<>();

  ColumnMatcher(List<String> from, List<String> to, Map<String, String> renames) {
    List<String> renamed = new ArrayList<>(from);
    // A column whose name another has taken has no partner.
    renamed.replaceAll(name -> renames.containsValue(name) ? "" : name);
    renames.forEach(
        (typed, name) ->
            renamed.set(
                Names.find(typed, from)
                    .orElseThrow(
                        () ->
                            new ColumnChoiceException(
                                "The from table has no column '"
                                    + ReportText.name(typed)
                                    + "' to rename.",
                                "It has "
                                    + from.stream()
                                        .map(ReportText::name)
                                        .collect(Collectors.joining(", "))
                                    + ".")),
                name));
    Set<String> unpaired = new LinkedHashSet<>(to);
    for (int i = 0; i < from.size(); i++) {
      OptionalInt own = OptionalInt.of(i);
      // Both ways, or 'a' and 'A' would share one partner.
      Optional<String> partner =
          find(renamed.get(i), to).filter(other -> Names.find(other, renamed).equals(own));
      partner.ifPresent(unpaired::remove);
      all.add(new Match(Side.FROM, from.get(i), partner.orElse(null)));
    }
    unpaired.forEach(name -> all.add(new Match(Side.TO, name, null)));
  }

  private static Optional<String> find(String wanted, List<String> names) {
    OptionalInt index = Names.find(wanted, names);
    return index.isPresent() ? Optional.of(names.get(index.getAsInt())) : Optional.empty();
  }

  /** The columns that have exactly these names on one side. */
  List<Match> on(Side side, List<String> names) {
    return names.stream()
        .flatMap(name -> all.stream().filter(match -> name.equals(match.nameOn(side))))
        .collect(toList());
  }

  boolean has(String typed) {
    return all.stream().anyMatch(match -> match.name.equalsIgnoreCase(typed));
  }

  /** The columns that a user means. */
  List<Match> named(List<String> typed) {
    return typed.stream().map(this::named).distinct().collect(toList());
  }

  private Match named(String typed) {
    OptionalInt index = Names.find(typed, all.stream().map(match -> match.name).collect(toList()));
    if (!index.isPresent()) {
      throw new ColumnChoiceException(
          "Neither table has a column '" + ReportText.name(typed) + "'.",
          "They have " + list(all.stream()) + ".");
    }
    return all.get(index.getAsInt());
  }

  static String list(Stream<Match> matches) {
    return matches.map(match -> ReportText.name(match.name)).collect(Collectors.joining(", "));
  }
}
