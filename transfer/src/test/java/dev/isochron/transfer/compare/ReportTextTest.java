package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportTextTest {
  @Test
  void hidesNoCharacter() {
    assertThat(ReportText.of("a\n\u001b[2J\u202e\u00a0\\n'é "))
        .isEqualTo("'a\\n\\u{1b}[2J\\u{202e}\\u{a0}\\\\n\\'é '");
  }

  @Test
  void cutsLongTextAroundTheDifference() {
    String start = "😀".repeat(1000);

    assertThat(ReportText.contrast(start + "a" + "z".repeat(99), start))
        .extracting(BothSides::from, BothSides::to)
        .containsExactly(
            "...'"
                + "😀".repeat(20)
                + "a"
                + "z".repeat(39)
                + "'... (characters 981 to 1,040 of 1,100)",
            "...'" + "😀".repeat(20) + "' (characters 981 to 1,000 of 1,000)");
  }

  @Test
  void cutsLongBytesAroundTheDifference() {
    byte[] changed = new byte[100];
    changed[99] = -1;

    assertThat(ReportText.contrast(new byte[100], changed).to())
        .isEqualTo("...x'00000000000000000000ff' (bytes 90 to 100 of 100)");
  }

  @Test
  void tellsLookAlikesApart() {
    assertThat(ReportText.contrast("cat", "c\u0430t"))
        .extracting(BothSides::from, BothSides::to)
        .containsExactly("'cat' (differs at U+0061)", "'c\u0430t' (differs at U+0430)");
  }
}
