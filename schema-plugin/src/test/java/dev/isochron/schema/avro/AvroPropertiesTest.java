package dev.isochron.schema.avro;

import static dev.isochron.schema.avro.WrittenAvro.field;
import static dev.isochron.schema.avro.WrittenAvro.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.fault.FaultException;
import dev.isochron.schema.FileUnderTest;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** The walk through blocks and records, against Avro's own writer. */
class AvroPropertiesTest {
  private static final String FIELDS =
      field("n", "'long'") + "," + field("text", "['null','string']");

  private final FileUnderTest enumerator =
      FileUnderTest.delimited("n long", "text string").with("format", "avro");

  @Provide
  Arbitrary<String> codecs() {
    return Arbitraries.of("null", "deflate", "snappy", "zstandard", "bzip2");
  }

  private static byte[] fileOf(List<Long> numbers, String codec) throws IOException {
    return file(
        FIELDS,
        codec,
        numbers.stream()
            .map(n -> "{'n':" + n + ",'text':{'string':'é" + n + "'}}")
            .toArray(String[]::new));
  }

  @Property(seed = "1011", tries = 200)
  void anyRowsComeBack(@ForAll @Size(max = 6) List<Long> numbers, @ForAll("codecs") String codec)
      throws IOException {
    assertThat(enumerator.rows(fileOf(numbers, codec)))
        .isEqualTo(numbers.stream().map(n -> n + "|é" + n).toList());
  }

  @Property(seed = "1012", tries = 3000)
  void aChangedByteLosesNoRowInSilence(
      @ForAll("codecs") String codec,
      @ForAll @IntRange(max = 9999) int location,
      @ForAll byte value)
      throws IOException {
    byte[] file = fileOf(List.of(1L, Long.MIN_VALUE), codec);
    file[location % file.length] = value;

    try {
      assertThat(enumerator.rows(file)).hasSize(2);
    } catch (FaultException e) {
      assertThat(e).hasMessageStartingWith("File 'data'");
    }
  }
}
