package dev.isochron.cli.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fetches the rows of a finding, and puts what differs into words. */
final class DifferenceText {
  private final ColumnPlan plan;
  private final BothSides<SortedTable> tables;

  DifferenceText(ColumnPlan plan, BothSides<SortedTable> tables) {
    this.plan = plan;
    this.tables = tables;
  }

  ComparisonResult.Difference describe(DigestJoin.Finding finding) throws IOException {
    return finding instanceof DigestJoin.Changed changed
        ? ofChanged(changed.rows())
        : ofUnmatched((DigestJoin.Unmatched) finding);
  }

  private ComparisonResult.Difference ofChanged(BothSides<RowDigest> marks) throws IOException {
    List<RowFile.Stored> from = tables.from().row(marks.from());
    List<RowFile.Stored> to = tables.to().row(marks.to());
    List<ComparisonResult.ColumnDifference> columns = new ArrayList<>();
    for (int i = plan.keySize(); i < from.size(); i++) {
      if (!from.get(i).isSameAs(to.get(i))) {
        columns.add(
            new ComparisonResult.ColumnDifference(
                name(i), ReportText.contrast(from.get(i).shown(), to.get(i).shown())));
      }
    }
    return new ComparisonResult.Difference("Differs: " + values(from, plan.keySize()), columns);
  }

  private ComparisonResult.Difference ofUnmatched(DigestJoin.Unmatched finding) throws IOException {
    List<RowFile.Stored> row = tables.on(finding.side()).row(finding.row());
    return new ComparisonResult.Difference(
        "%s in %s: %s"
            .formatted(
                finding.isExtraCopy() ? "Once more" : "Only",
                finding.side(),
                values(row, finding.hasOwnKey() ? plan.keySize() : row.size())),
        List.of());
  }

  private String values(List<RowFile.Stored> row, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> name(i) + "=" + ReportText.of(row.get(i).shown()))
        .collect(Collectors.joining(", "));
  }

  private String name(int column) {
    return ReportText.name(plan.pairs().get(column).name());
  }
}
