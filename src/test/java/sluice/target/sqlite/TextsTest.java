package sluice.target.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import sluice.schema.Batch;
import sluice.schema.Storage;
import sluice.target.WriteResult.Written;

class TextsTest {
  @Test
  void fewTextsAreMadeAheadWhereShortCellsSwell() {
    int[] rows = IntStream.range(0, 20_000).toArray();
    Batch batch = new Batch(List.of(Storage.Decimal.ANY));
    batch.reset(rows.length);
    IntStream.of(rows).forEach(row -> batch.putText(row, "1E99999"));
    String writtenOut = "1" + "0".repeat(99_999);
    AtomicLong characters = new AtomicLong();
    Texts texts = new Texts(1);
    texts.binder(
        0,
        (buffer, values, cell) -> {
          characters.addAndGet(writtenOut.length());
          return writtenOut;
        });

    texts.aheadOf((values, chosen) -> new Written(0)).apply(batch, rows);

    assertThat(characters).hasValueBetween(1, 2_000_000);
  }
}
