package dev.isochron.schema.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.cdap.cdap.api.data.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaDiffTest {
  /** In CDAP's own SQL-like notation. */
  private static List<String> between(String expected, String found, boolean ignoresOrder)
      throws IOException {
    return new SchemaDiff(ignoresOrder)
        .add(Schema.parseSQL(expected), Schema.parseSQL(found))
        .lines();
  }

  @Test
  void listsEverySortAtOnce() throws IOException {
    String expected = "a int, b string, c long, d double, e boolean";
    String found = "d double, a long, x bytes, c long, e boolean";

    assertThat(between(expected, found, false))
        .containsExactly(
            "retyped: 'a' is long, expected int",
            "missing: 'b' of type string",
            "extra: 'x' of type bytes",
            "reordered: 'd' is before 'c', expected after it");
    assertThat(between(expected, found, true))
        .hasSize(3)
        .noneMatch(line -> line.startsWith("reordered"));
  }

  @Test
  void nullabilityAndCaseAreNoDifference() throws IOException {
    assertThat(between("id int not null, name string", "ID int, Name string not null", false))
        .isEmpty();
  }

  @Test
  void anExactNameWinsOverOneOfAnotherCase() {
    NameMatcher pairing = new NameMatcher(List.of("ID", "id"), List.of("id"));

    assertThat(pairing.partnerOf(0)).isEmpty();
    assertThat(pairing.partnerOf(1)).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({
    "abcd, bcda, a>b",
    "abcd, dabc, d>c",
    "abcde, cdeab, a>c b>c",
    "abc, axbyc, ''",
    "abcd, badc, a>b c>d"
  })
  void aMoveIsToldOnceAndNotForEachFieldThatItShifts(String expected, String found, String moves) {
    List<String> names = List.of(expected.split(""));

    assertThat(
            new NameMatcher(names, List.of(found.split("")))
                .moves().entrySet().stream()
                    .map(move -> names.get(move.getKey()) + ">" + names.get(move.getValue()))
                    .collect(Collectors.joining(" ")))
        .isEqualTo(moves);
  }

  @Test
  void nestedFieldsHaveTheirPaths() throws IOException {
    assertThat(
            between(
                "home record<city:string,zip:int>, lines array<record<sku:string>>, tags map<string,int>",
                "home record<zip:long,city:string>, lines array<record<sku:string,n:int>>, tags map<string,long>",
                false))
        .containsExactly(
            "retyped: 'home.zip' is long, expected int",
            "reordered: 'home.city' is after 'home.zip', expected before it",
            "extra: 'lines.n' of type int",
            "retyped: 'tags' is map<string,long>, expected map<string,int>");
  }

  static Stream<Arguments> types() {
    Schema text = Schema.of(Schema.Type.STRING);
    Schema number = Schema.of(Schema.Type.LONG);
    Schema stamp = Schema.of(Schema.LogicalType.TIMESTAMP_MICROS);
    return Stream.of(
        Arguments.of(
            Schema.decimalOf(10, 2),
            Schema.decimalOf(12, 2),
            "is decimal(12,2), expected decimal(10,2)"),
        Arguments.of(stamp, number, "is long, expected timestamp"),
        Arguments.of(
            stamp,
            Schema.of(Schema.LogicalType.TIMESTAMP_MILLIS),
            "is timestamp-millis, expected timestamp"),
        Arguments.of(Schema.of(Schema.LogicalType.DATETIME), text, "is string, expected datetime"),
        Arguments.of(
            Schema.enumWith("A"), Schema.enumWith("A", "B"), "is enum(A,B), expected enum(A)"),
        Arguments.of(Schema.enumWith("A"), text, null),
        Arguments.of(Schema.unionOf(text, number), Schema.unionOf(number, text), null),
        Arguments.of(
            Schema.unionOf(text, number),
            Schema.unionOf(text, stamp),
            "is union<string,timestamp>, expected union<string,long>"));
  }

  @ParameterizedTest
  @MethodSource("types")
  void typesDifferByAllThatChangesAValue(Schema expected, Schema found, String detail) {
    assertThat(
            new SchemaDiff(false)
                .add(
                    Schema.recordOf("a", Schema.Field.of("v", expected)),
                    Schema.recordOf("b", Schema.Field.of("v", found)))
                .lines())
        .isEqualTo(detail == null ? List.of() : List.of("retyped: 'v' " + detail));
  }
}
