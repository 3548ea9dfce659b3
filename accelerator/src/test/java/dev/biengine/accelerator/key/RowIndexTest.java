package dev.biengine.accelerator.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowIndexTest {
    private static final int ROWS = 50_000;

    @ParameterizedTest
    @ValueSource(ints = {3, 200, 1_000_000})
    void allThreadsFillOneTable(int values) {
        Random random = new Random(values);
        long[][] words = {
            random.longs(ROWS, 0, values).toArray(),
            random.longs(ROWS, 0, values).toArray()
        };
        Settings settings = new Settings(100, 4, 4);
        StatementContext statement = new StatementContext(settings, MemoryGovernor.shared(), Cancellation.NEVER);
        try (QueryMemory memory = statement.newStage()) {
            RowIndex index = RowIndex.of(words, ROWS, statement, memory);
            long[] found = new long[ROWS];
            index.lookup().find(words, ROWS, found);

            assertThat(ROWS).as("enough for all threads").isGreaterThan(settings.threads() * statement.rangeRows());
            assertThat(found).isEqualTo(index.numbers());
            IntFunction<List<Long>> keyOf = row -> List.of(words[0][row], words[1][row]);
            assertThat(IntStream.range(0, ROWS))
                    .allMatch(row -> keyOf.apply((int) found[row]).equals(keyOf.apply(row)));
            assertThat(index.distinctKeys())
                    .isEqualTo(
                            IntStream.range(0, ROWS).mapToObj(keyOf).distinct().count())
                    .isEqualTo(Arrays.stream(found).distinct().count());
        }
    }
}
