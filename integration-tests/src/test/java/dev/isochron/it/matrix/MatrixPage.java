package dev.isochron.it.matrix;

import dev.isochron.it.servers.ContainerServers;
import dev.isochron.it.servers.Evidence;
import dev.isochron.it.servers.Product;
import dev.isochron.it.servers.TestServer;
import dev.isochron.it.servers.Tier;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The matrix as one page that needs nothing else to be shown. */
final class MatrixPage {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <title>Isochron test matrix</title>
      <style>
      body { font: 14px/1.4 system-ui, sans-serif; margin: 2em; color: #111; background: #fff }
      table { border-collapse: collapse; margin-bottom: 1.5em }
      th, td { border: 1px solid #ccc; padding: 3px 8px; text-align: left; vertical-align: top }
      thead th { position: sticky; top: 0; background: #eee }
      tbody th { font-weight: normal; max-width: 44em; overflow-wrap: anywhere }
      small { display: block; color: #444; max-width: 24em }
      summary { cursor: pointer; margin: .4em 0 }
      .verified { background: #cfeccf } .passed { background: #fff2c4 }
      .failed { background: #f8c9c9 } .skipped { color: #666 }
      </style>
      <h1>Isochron test matrix</h1>
      """;

  private final Matrix matrix;
  private final Function<Product, TestServer> servers;
  private final StringBuilder html = new StringBuilder(HEAD);

  /** The function gives null for a database that was not started. */
  MatrixPage(Matrix matrix, Function<Product, TestServer> servers) {
    this.matrix = matrix;
    this.servers = servers;
  }

  String toHtml() {
    html.append("<p>Written at ").append(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    html.append(
        ". <b>Only a case that passed on a <i>server</i> is verified.</b> Behind a result stood:<ul>");
    for (Evidence evidence : Evidence.values()) {
      html.append("<li><b>%s</b>: %s".formatted(evidence.label(), escape(evidence.meaning())));
    }
    html.append("</ul>\n<p>A case that names no driver version ran with the CLI's driver.\n");
    summary();
    html.append(
        "<h2>Dates and times</h2><p>Each with the JVM in "
            + (Tier.isQuick() ? "one zone" : "three zones")
            + ".\n");
    cases(matrix.cases(Matrix.Section.DATES_AND_TIMES), List.of(Product.values()));
    html.append("<h2>Scenarios</h2>\n");
    cases(matrix.cases(Matrix.Section.SCENARIOS), List.of(Product.values()));
    html.append("<h2>Each database's own types and cases</h2>\n");
    Stream.of(Product.values()).forEach(this::ownCases);
    return html.append("</html>\n").toString();
  }

  private void summary() {
    startTable(
        "Database",
        "Ran against",
        "Verified",
        "Passed, not verified",
        "Failed",
        "Skipped",
        "Testcontainers");
    for (Product product : Product.values()) {
      List<Outcome> outcomes = matrix.outcomesOf(product);
      TestServer server = servers.apply(product);
      long verified = outcomes.stream().filter(Outcome::isVerified).count();
      html.append("<tr><th>").append(product.title());
      html.append("<td>")
          .append(escape(server == null ? "not run" : server.backend().description()));
      count("verified", verified);
      count("passed", countOf(outcomes, Outcome.Result.PASSED) - verified);
      count("failed", countOf(outcomes, Outcome.Result.FAILED));
      count("skipped", countOf(outcomes, Outcome.Result.SKIPPED));
      html.append("<td>").append(ContainerServers.statusOf(product)).append('\n');
    }
    html.append("</table>\n");
  }

  private static long countOf(List<Outcome> outcomes, Outcome.Result result) {
    return outcomes.stream().filter(outcome -> outcome.result() == result).count();
  }

  private void count(String style, long count) {
    html.append(count == 0 ? "<td>" : "<td class=" + style + ">").append(count);
  }

  private void ownCases(Product product) {
    Map<String, Map<Product, Outcome>> own = new TreeMap<>(matrix.cases(Matrix.Section.OWN));
    own.values().removeIf(row -> !row.containsKey(product));
    boolean hasFailure =
        own.values().stream().anyMatch(row -> row.get(product).result() == Outcome.Result.FAILED);
    if (!own.isEmpty()) {
      html.append(
          "<details%s><summary>%s: %d cases</summary>\n"
              .formatted(hasFailure ? " open" : "", product.title(), own.size()));
      cases(own, List.of(product));
      html.append("</details>\n");
    }
  }

  private void cases(Map<String, Map<Product, Outcome>> cases, List<Product> products) {
    startTable(
        Stream.concat(Stream.of("Case"), products.stream().map(Product::title))
            .toArray(String[]::new));
    cases.forEach(
        (name, row) -> {
          html.append("<tr><th>").append(escape(name));
          for (Product product : products) {
            cell(row.getOrDefault(product, Outcome.notRun("")));
            Set<String> versions = matrix.versionsOf(name, product);
            if (!versions.isEmpty()) {
              html.append(
                  "<small>driver %s</small>".formatted(escape(String.join(", ", versions))));
            }
          }
          html.append('\n');
        });
    html.append("</table>\n");
  }

  private void cell(Outcome outcome) {
    String result = outcome.result().name().toLowerCase(Locale.ROOT);
    html.append("<td class=").append(outcome.isVerified() ? "verified" : result).append('>');
    html.append(outcome.result() == Outcome.Result.SKIPPED ? "" : result + ": ")
        .append(outcome.evidence().label());
    if (!outcome.note().isEmpty()) {
      html.append("<small>").append(escape(outcome.note())).append("</small>");
    }
  }

  private void startTable(String... headings) {
    html.append("<table><thead><tr><th>").append(String.join("<th>", headings)).append("<tbody>\n");
  }

  /** Cases hold control characters and halves of surrogate pairs, which a page cannot. */
  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replaceAll("[\\p{Cc}\\p{Cs}]", "\uFFFD");
  }
}
