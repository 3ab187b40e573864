package dev.isochron.schema.match;

import dev.isochron.values.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.TreeSet;

/** Pairs found names with expected ones: exactly, or else ignoring case if that is unambiguous. */
final class NameMatcher {
  private static final int NONE = -1;

  /** By the index of an expected name, the index of its found one. */
  private final int[] partners;

  private final Map<String, Integer> unpaired = new LinkedHashMap<>();

  NameMatcher(List<String> expected, List<String> found) {
    for (int i = 0; i < found.size(); i++) {
      unpaired.putIfAbsent(found.get(i), i);
    }
    partners = expected.stream().mapToInt(this::take).toArray();
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] == NONE) {
        List<String> left = new ArrayList<>(unpaired.keySet());
        OptionalInt similar = Names.find(expected.get(i), left);
        partners[i] = similar.isPresent() ? take(left.get(similar.getAsInt())) : NONE;
      }
    }
  }

  private int take(String name) {
    Integer index = unpaired.remove(name);
    return index == null ? NONE : index;
  }

  OptionalInt partnerOf(int expected) {
    return partners[expected] == NONE ? OptionalInt.empty() : OptionalInt.of(partners[expected]);
  }

  /** The indexes of the found names that nobody expected. */
  Collection<Integer> extras() {
    return unpaired.values();
  }

  /**
   * The smallest set of moves that explains the order. Maps the expected index of each moved name
   * to that of a name it passed. A column that goes from last to first is one move.
   */
  Map<Integer, Integer> moves() {
    NavigableSet<Integer> stayed = longestRunInOrder();
    Map<Integer, Integer> moves = new LinkedHashMap<>();
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != NONE && !stayed.contains(i)) {
        Integer before = stayed.lower(i);
        boolean wentForward = before != null && partners[before] > partners[i];
        moves.put(i, Objects.requireNonNull(wentForward ? before : stayed.higher(i)));
      }
    }
    return moves;
  }

  private NavigableSet<Integer> longestRunInOrder() {
    // Longest increasing subsequence: the last name of the best run of each length, by found index.
    NavigableMap<Integer, Integer> ends = new TreeMap<>();
    int[] previous = new int[partners.length];
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != NONE) {
        Map.Entry<Integer, Integer> shorter = ends.lowerEntry(partners[i]);
        previous[i] = shorter == null ? NONE : shorter.getValue();
        ends.tailMap(partners[i], false).pollFirstEntry();
        ends.put(partners[i], i);
      }
    }
    NavigableSet<Integer> run = new TreeSet<>();
    for (int i = ends.isEmpty() ? NONE : ends.lastEntry().getValue(); i != NONE; i = previous[i]) {
      run.add(i);
    }
    return run;
  }
}
