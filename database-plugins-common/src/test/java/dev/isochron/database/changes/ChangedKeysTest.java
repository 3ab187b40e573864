package dev.isochron.database.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.table.Column;
import dev.isochron.database.table.Table;
import dev.isochron.database.table.TableName;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedKeysTest {
  private static Table table(String name) {
    return new Table(TableName.of(name), List.of(), List.of("id"), true);
  }

  @ParameterizedTest
  @CsvSource({"5, 2, 100.00 100.50", "0, 0, 100 100.5 100.00"})
  void aNumberHasItsColumnsScaleOrElseItsOwn(int precision, int scale, String expected) {
    Column id = Column.named("id", "numeric").length(precision).scale(scale).build();
    Table table = new Table(TableName.of("t"), List.of(id), List.of("id"), true);
    ChangedKeys keys = new ChangedKeys();
    for (String number : List.of("100", "100.00", "1E+2", "100.5")) {
      keys.changed(table, new Object[] {new BigDecimal(number)});
    }

    assertThat(keys.sharesOf(table, 1).get(0).keys)
        .map(key -> key.unpack(1)[0].toString())
        .containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void theTableWithTheMostKeysMakesRoomForTheOthers() {
    ChangedKeys keys = new ChangedKeys(10_000);
    keys.changed(table("small"), new Object[] {1L});
    for (long id = 0; id < 1000; id++) {
      keys.changed(table("large"), new Object[] {id});
    }
    keys.changed(table("small"), new Object[] {2L});

    assertThat(keys.whollyChanged(table("large"))).get().asString().contains("heap");
    assertThat(keys.countOf(table("large"))).isZero();
    assertThat(keys.whollyChanged(table("small"))).isEmpty();
    assertThat(keys.countOf(table("small"))).isEqualTo(2);
  }

  @Test
  void sharesAreStretchesOfTheKeysInOrder() {
    ChangedKeys keys = new ChangedKeys();
    for (long id : new long[] {256, 3, 128, 70_000, 127}) {
      keys.changed(table("t"), new Object[] {id});
    }

    assertThat(keys.sharesOf(table("t"), 2))
        .map(share -> share.keys.stream().map(key -> key.unpack(1)[0]).toList())
        .containsExactly(List.of(3L, 127L), List.of(128L, 256L, 70_000L));
  }
}
