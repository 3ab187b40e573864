package dev.isochron.it.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.it.servers.DriverVersion;
import dev.isochron.it.servers.Evidence;
import dev.isochron.it.servers.Product;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class MatrixPageIT {
  private final Matrix matrix = new Matrix();

  private List<String> lineOf(String start) {
    String line =
        new MatrixPage(matrix, product -> null)
            .toHtml()
            .lines()
            .filter(each -> each.startsWith("<tr><th>" + start))
            .findFirst()
            .orElseThrow();
    return List.of(line.split("<td")).stream().skip(1).toList();
  }

  @Test
  void onlyAPassOnAServerIsVerified() {
    matrix.record(Matrix.Section.SCENARIOS, "copy", Product.MYSQL, Evidence.SERVER, null);
    matrix.record(
        Matrix.Section.SCENARIOS,
        "copy",
        Product.MARIADB,
        Evidence.SERVER,
        new TestAbortedException("no such type"));
    matrix.record(Matrix.Section.SCENARIOS, "copy", Product.MSSQL, Evidence.DRIVER, null);
    matrix.record(Matrix.Section.SCENARIOS, "copy", Product.ORACLE, Evidence.MAPPING_ONLY, null);

    assertThat(lineOf("copy"))
        .startsWith(
            " class=verified>passed: server",
            " class=skipped>not run<small>no such type</small>",
            " class=skipped>not run",
            " class=passed>passed: driver",
            " class=passed>passed: mapping only");
    assertThat(lineOf("SQL Server")).startsWith(">not run", ">0", " class=passed>1", ">0", ">0");
    assertThat(lineOf("Redshift")).endsWith(">no image");
  }

  @Test
  void aFailureInOneZoneFailsTheCase() {
    matrix.record(Matrix.Section.OWN, "gap", Product.MYSQL, Evidence.SERVER, null);
    matrix.record(
        Matrix.Section.OWN,
        "gap",
        Product.MYSQL,
        Evidence.SERVER,
        new AssertionError("off by an hour"));
    matrix.record(Matrix.Section.OWN, "gap", Product.MYSQL, Evidence.SERVER, null);

    assertThat(lineOf("gap"))
        .containsExactly(" class=failed>failed: server<small>off by an hour</small>");
  }

  @Test
  void namesAndMessagesStayText() {
    matrix.record(
        Matrix.Section.OWN,
        "<a>&\ud83d",
        Product.H2,
        Evidence.SERVER,
        new AssertionError("<script>"));

    assertThat(new MatrixPage(matrix, product -> null).toHtml())
        .contains("&lt;a&gt;&amp;\uFFFD", "&lt;script&gt;")
        .doesNotContain("<script>");
  }

  @Test
  void aCaseShowsEachDriverVersionThatItRanWith() {
    for (String version : List.of("8.0.19", "8.4.0", "8.4.0")) {
      DriverVersion driver = new DriverVersion(Product.MYSQL, version, null);
      matrix.record(Matrix.Section.OWN, "time", driver, Evidence.SERVER, null);
    }
    assertThat(lineOf("time"))
        .containsExactly(" class=verified>passed: server<small>driver 8.0.19, 8.4.0</small>");
  }
}
