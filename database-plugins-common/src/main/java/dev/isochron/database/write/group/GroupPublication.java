package dev.isochron.database.write.group;

import dev.isochron.database.dialect.Database;
import dev.isochron.database.dialect.StagingRules;
import dev.isochron.database.staging.RowRange;
import dev.isochron.database.staging.StagingArea;
import dev.isochron.database.transaction.Savepoints;
import dev.isochron.database.write.plan.WritePlan;
import dev.isochron.database.write.publish.Publication;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The part of a group's transaction that moves the staged rows into their tables, and checks the
 * keys.
 */
final class GroupPublication {
  private final Database database;
  private final GroupPlan plan;
  private final StagingRules rules;
  private final OffendingRows offenders;
  private final Map<Integer, Publication> publications = new HashMap<>();
  private final Map<Integer, KeyedReplace> keyed = new HashMap<>();

  /**
   * All that changes the tables, in order. To find a bad row, the steps before it are run again.
   */
  private final List<Savepoints.Work> steps = new ArrayList<>();

  private boolean areChecksOff;

  /** The loads are the members' plans, as they were opened. */
  GroupPublication(Database database, GroupPlan plan, List<WritePlan> loads) {
    this.database = database;
    this.plan = plan;
    rules = StagingArea.rulesOf(database);
    offenders = new OffendingRows(database, plan);
    for (int place = 0; place < loads.size(); place++) {
      Member member = plan.members.get(place);
      WritePlan load =
          member.keptBy.isEmpty() ? loads.get(place) : loads.get(place).upsertingBy(member.keptBy);
      if (!member.isNew() || load.rejects() != null) {
        Publication publication = new Publication(database, load, member.area);
        publications.put(place, publication);
        if (!member.keptBy.isEmpty()) {
          keyed.put(
              place, new KeyedReplace(database, member, load.table(), publication, offenders));
        }
      }
    }
  }

  void run() throws SQLException {
    lockTargets();
    for (Publication publication : publications.values()) {
      publication.checkStaged();
    }
    List<List<Integer>> childrenFirst = new ArrayList<>(plan.order);
    Collections.reverse(childrenFirst);
    childrenFirst.forEach(part -> addStep(part, () -> clear(part)));
    for (List<Integer> part : plan.order) {
      int step = steps.size();
      addStep(part, () -> load(part, step));
    }
    runSteps(steps.size());
    for (KeyedReplace replace : keyed.values()) {
      replace.requireNoOrphans(keyed);
    }
    for (List<Integer> part : childrenFirst) {
      naming(part, () -> deleteRest(part));
    }
    setChecksOff(false);
    for (Reference reference : plan.unchecked) {
      requireParents(reference);
    }
    Optional<String> deferred = rules.deferredChecks();
    if (deferred.isPresent() && !publications.isEmpty()) {
      database.execute(deferred.get());
    }
  }

  /**
   * Where only some keys were replaced, only their rows and those that refer to them are searched.
   */
  private void requireParents(Reference reference) throws SQLException {
    Member child = reference.child == Reference.OUTSIDE ? null : plan.members.get(reference.child);
    Member parent =
        reference.parent == Reference.OUTSIDE ? null : plan.members.get(reference.parent);
    if ((child != null && !child.isPartial())
        || (parent != null && !parent.isReplacedByReferredKeys(reference))) {
      offenders.requireParents(reference);
      return;
    }
    if (child != null) {
      List<String> key = child.checked().key();
      RowRange written = publicationOf(reference.child).stagedRows();
      offenders.requireParents(reference, key, child, key, written);
    }
    if (parent != null) {
      List<String> referred = reference.key.referencedColumns();
      RowRange deleted = publicationOf(reference.parent).stagedDeletions();
      offenders.requireParents(reference, reference.key.columns(), parent, referred, deleted);
    }
  }

  /** Whether the transaction has changed any rows. */
  boolean changesRows() {
    return !publications.isEmpty();
  }

  /** After the commit. */
  void report() {
    publications.values().forEach(Publication::report);
  }

  /** By name, so that two groups cannot wait for each other. */
  private void lockTargets() throws SQLException {
    List<Integer> places =
        plan.order.stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(place -> plan.members.get(place).name.toString()))
            .collect(Collectors.toList());
    for (int place : places) {
      publicationOf(place).lockTarget();
    }
  }

  private void addStep(List<Integer> part, Savepoints.Work work) {
    steps.add(
        () ->
            naming(
                part,
                () -> {
                  setChecksOff(isUnchecked(part));
                  work.run();
                }));
  }

  private void runSteps(int count) throws SQLException {
    for (Savepoints.Work step : steps.subList(0, count)) {
      step.run();
    }
  }

  private void clear(List<Integer> part) throws SQLException {
    List<String> emptying = new ArrayList<>();
    for (int place : part) {
      Member member = plan.members.get(place);
      KeyedReplace replace = keyed.get(place);
      if (replace != null) {
        replace.prepare();
      } else if (member.replaces() && needsOneStatement(part)) {
        emptying.add(rules.emptying(database.rowsOf(member.checked().table())));
      } else if (mayKeepRowsUntilLoaded(place)) {
        publicationOf(place).deleteGoneRows();
      } else {
        publicationOf(place).deleteOldRows();
      }
    }
    Publication.runTogether(database, emptying);
  }

  private void load(List<Integer> part, int step) throws SQLException {
    if (needsOneStatement(part)) {
      Publication.publishTogether(
          database, part.stream().map(this::publicationOf).collect(Collectors.toList()));
      return;
    }
    Savepoints.Work before =
        () -> {
          lockTargets();
          runSteps(step);
          setChecksOff(isUnchecked(part));
        };
    for (int place : part) {
      if (mayKeepRowsUntilLoaded(place)) {
        publicationOf(place).replaceRows(before);
      } else {
        publicationOf(place).publishRows(before);
      }
    }
  }

  /** For a replace of some keys, unless their old rows may hold on to a parent that must change. */
  private boolean mayKeepRowsUntilLoaded(int place) {
    return plan.members.get(place).isPartial()
        && !keyed.containsKey(place)
        && keyed.keySet().stream()
            .flatMap(parent -> plan.members.get(parent).incoming.stream())
            .allMatch(reference -> reference.child != place || losesNothingReferredTo(reference));
  }

  private boolean losesNothingReferredTo(Reference reference) {
    return plan.members.get(reference.parent).isReplacedByReferredKeys(reference)
        && publicationOf(reference.parent).stagedDeletions().size() == 0;
  }

  private void deleteRest(List<Integer> part) throws SQLException {
    List<KeyedReplace> replaces =
        part.stream().map(keyed::get).filter(Objects::nonNull).collect(Collectors.toList());
    if (replaces.size() == 1) {
      database.execute(replaces.get(0).deletion());
    } else {
      Publication.runTogether(
          database, replaces.stream().map(KeyedReplace::deletion).collect(Collectors.toList()));
    }
    for (KeyedReplace replace : replaces) {
      replace.requireEveryRow();
    }
  }

  private boolean needsOneStatement(List<Integer> part) {
    return plan.isCycle(part) && rules.together(Collections.emptyList()).isPresent();
  }

  private boolean isUnchecked(List<Integer> part) {
    return plan.members.get(part.get(0)).isUnchecked;
  }

  private void setChecksOff(boolean off) throws SQLException {
    if (off != areChecksOff) {
      database.session().preventReuse();
      database.execute(rules.foreignKeyChecks(!off).orElseThrow(IllegalStateException::new));
      areChecksOff = off;
    }
  }

  /** Says which tables a failure is about. */
  private void naming(List<Integer> part, Savepoints.Work work) {
    try {
      work.run();
    } catch (SQLException e) {
      String tables =
          part.stream()
              .map(place -> "'" + plan.members.get(place).name + "'")
              .collect(Collectors.joining(" and "));
      throw database.failure(
          "Publishing to table" + (part.size() > 1 ? "s " : " ") + tables + " failed",
          e,
          "No table was changed.");
    }
  }

  private Publication publicationOf(int place) {
    return Objects.requireNonNull(publications.get(place));
  }
}
