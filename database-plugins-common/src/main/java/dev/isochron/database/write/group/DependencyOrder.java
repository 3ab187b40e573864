package dev.isochron.database.write.group;

import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Sorts things so that each follows those it refers to, by Tarjan's strongly connected components.
 * It keeps its own stack, since a chain of tables can be longer than a thread's.
 */
final class DependencyOrder<T> {
  private final Map<T, ? extends Collection<T>> references;
  private final Map<T, Integer> visited = new HashMap<>();

  /** For each that is not placed yet, the earliest visit that it leads back to. */
  private final Map<T, Integer> earliest = new HashMap<>();

  private final Deque<T> unplaced = new ArrayDeque<>();
  private final Deque<Map.Entry<T, Iterator<T>>> path = new ArrayDeque<>();
  private final List<List<T>> order = new ArrayList<>();

  private DependencyOrder(Map<T, ? extends Collection<T>> references) {
    this.references = references;
  }

  /** Those in a cycle form one list. A reference to something that is not a key is ignored. */
  static <T> List<List<T>> of(Map<T, ? extends Collection<T>> references) {
    DependencyOrder<T> sorter = new DependencyOrder<>(references);
    references.keySet().forEach(sorter::walkFrom);
    return sorter.order;
  }

  private void walkFrom(T start) {
    enter(start);
    while (!path.isEmpty()) {
      T current = path.getFirst().getKey();
      Iterator<T> targets = path.getFirst().getValue();
      if (!targets.hasNext()) {
        leave(current);
        continue;
      }
      T target = targets.next();
      if (!enter(target)) {
        lower(current, target);
      }
    }
  }

  private boolean enter(T node) {
    Collection<T> targets = references.get(node);
    if (targets == null || visited.containsKey(node)) {
      return false;
    }
    earliest.put(node, visited.size());
    visited.put(node, visited.size());
    unplaced.push(node);
    path.push(new SimpleEntry<>(node, targets.iterator()));
    return true;
  }

  private void lower(T node, T target) {
    Integer reached = earliest.get(target);
    if (reached != null) {
      earliest.merge(node, reached, Math::min);
    }
  }

  private void leave(T node) {
    path.pop();
    if (!Objects.equals(earliest.get(node), visited.get(node))) {
      lower(path.getFirst().getKey(), node);
      return;
    }
    List<T> cycle = new ArrayList<>();
    while (earliest.containsKey(node)) {
      cycle.add(unplaced.getFirst());
      earliest.remove(unplaced.pop());
    }
    Collections.reverse(cycle);
    order.add(cycle);
  }
}
