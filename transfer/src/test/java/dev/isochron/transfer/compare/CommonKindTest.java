package dev.isochron.transfer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isochron.database.mapping.ColumnMapping;
import dev.isochron.database.table.Column;
import dev.isochron.values.Conversions;
import dev.isochron.values.Kind;
import java.lang.reflect.Field;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommonKindTest {
  private static ComparedColumn column(Kind<?> kind, String type) {
    return new ComparedColumn(
        Column.named("v", type).build(),
        ColumnMapping.of(kind, (row, position) -> null, (statement, position, value) -> {}));
  }

  @Test
  void everyTwoKindsMeetInOneThatBothConvertToOrNotAtAll() throws IllegalAccessException {
    List<Kind<?>> kinds = new ArrayList<>();
    for (Field field : Kind.class.getFields()) {
      kinds.add((Kind<?>) field.get(null));
    }
    // Only a field has this kind, and no column.
    kinds.remove(Kind.NULL);

    for (Kind<?> one : kinds) {
      for (Kind<?> other : kinds) {
        BothSides<ComparedColumn> columns = new BothSides<>(column(one, "a"), column(other, "b"));
        boolean meet = CellForm.forPair(columns, false, ZoneOffset.UTC).isPresent();
        if (one.isNested() || other.isNested()) {
          assertThat(meet).as("%s and %s", one, other).isFalse();
        } else if (one == other
            || one == Kind.TEXT
            || Conversions.between(one, other).isPresent()) {
          assertThat(meet).as("kinds %d and %d", kinds.indexOf(one), kinds.indexOf(other)).isTrue();
        }
      }
    }
  }

  @Test
  void aRegionCountsOnlyBetweenColumnsOfOneType() {
    ComparedColumn zoned = column(Kind.ZONED_INSTANT, "timestamp with time zone");

    assertThat(CommonKind.of(zoned, zoned)).containsSame(Kind.ZONED_INSTANT);
    assertThat(CommonKind.of(zoned, column(Kind.ZONED_INSTANT, "datetimeoffset")))
        .containsSame(Kind.OFFSET_INSTANT);
  }
}
