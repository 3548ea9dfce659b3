package dev.biengine.accelerator.key;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.testing.MemoryHost;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each way of numbering keys against a map. */
class KeyLookupTest {
    private final QueryMemory memory = MemoryHost.memory();
    private final Random random = new Random(1);

    @AfterEach
    void release() {
        memory.close();
    }

    @Test
    void anArrayNumbersKeysAsItFirstSeesThem() {
        check(new ArrayKeyTable(700, memory), 1, () -> random.nextInt(700));
    }

    @Test
    void aHashTableNumbersKeysAsItFirstSeesThem() {
        for (int words = 1; words <= 3; words++) {
            for (int shift : new int[] {0, 31, 52}) {
                int range = words == 1 ? 4000 : 20;
                check(KeyTable.hashed(words, 0, memory), words, () -> (random.nextLong(range) - 5) << shift);
            }
        }
    }

    @Test
    void aBitmapNumbersKeysInAscendingOrder() {
        long[] bits = random.longs(5).toArray();
        List<Long> members =
                BitSet.valueOf(bits).stream().asLongStream().boxed().toList();
        long[] keys = LongStream.concat(LongStream.range(-70, 400), LongStream.of(Long.MIN_VALUE, 1L << 38))
                .toArray();
        long[] numbers = new long[keys.length];
        new RankedBitmap(bits).find(new long[][] {keys}, keys.length, numbers);
        assertThat(numbers).isEqualTo(Arrays.stream(keys).map(members::indexOf).toArray());
    }

    private void check(KeyTable table, int wordCount, LongSupplier word) {
        Map<List<Long>, Integer> model = new HashMap<>();
        for (int batch = 0; batch < 30; batch++) {
            int count = random.nextInt(200);
            long[][] words = new long[wordCount][];
            Arrays.setAll(words, index -> LongStream.generate(word).limit(count).toArray());
            List<List<Long>> keys = IntStream.range(0, count)
                    .mapToObj(row -> Stream.of(words).map(values -> values[row]).toList())
                    .toList();

            long[] found = new long[count];
            table.find(words, count, found);
            assertThat(found)
                    .isEqualTo(keys.stream()
                            .mapToLong(key -> model.getOrDefault(key, KeyLookup.ABSENT))
                            .toArray());

            int[] inserted = new int[count];
            table.insert(words, count, inserted);
            keys.forEach(key -> model.putIfAbsent(key, model.size()));
            assertThat(inserted).isEqualTo(keys.stream().mapToInt(model::get).toArray());
        }
        assertThat(table.size()).isEqualTo(model.size());
        long[] firstWords = table.word(0);
        model.forEach((key, number) -> assertThat(firstWords[number]).isEqualTo(key.get(0)));
    }
}
