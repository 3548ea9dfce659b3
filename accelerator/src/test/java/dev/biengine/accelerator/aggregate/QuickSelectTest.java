package dev.biengine.accelerator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.testing.RandomColumns;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuickSelectTest {
    @Test
    void findsWhatSortingWould() {
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            long[] longs = RandomColumns.next(random, 4 + random.nextInt(300)).values();
            int to = longs.length - 1;
            long[] sorted = longs.clone();
            Arrays.sort(sorted, 1, to);
            int index = 1 + random.nextInt(to - 2);
            QuickSelect.select(longs, 1, to, index, Cancellation.NEVER);
            assertThat(List.of(longs[0], longs[index], longs[index + 1], longs[to]))
                    .containsExactly(sorted[0], sorted[index], sorted[index + 1], sorted[to]);
        }
    }
}
