package dev.biengine.accelerator.key;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.RandomColumns;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Packed keys against lists of their parts. */
class PackedKeyTest {
    private static final int ROWS = 30;

    private final QueryMemory memory = MemoryHost.memory();
    private final Resources resources = MemoryHost.resources(memory);
    private final Random random = new Random(1);

    @AfterEach
    void release() {
        memory.close();
    }

    @Test
    void wordsCompareAsTheKeysDoAndUnpackToThem() {
        for (int round = 0; round < 400; round++) {
            Relation keys = RandomColumns.relation(random, ROWS);
            boolean nullsFirst = random.nextBoolean();
            PackedKey key = new PackedKey(keys.expressions().stream()
                    .map(part -> KeyPart.of(part, nullsFirst ? KeyPart.Null.FIRST : KeyPart.Null.LAST))
                    .toList());
            Relation words = Materializer.all(keys.scan(resources), key.words());
            Relation unpacked = Materializer.all(words.scan(resources), key.unpack(words.expressions()));
            for (int row = 0; row < ROWS; row++) {
                int other = random.nextInt(ROWS);
                assertThat(RandomColumns.row(unpacked, row)).isEqualTo(RandomColumns.row(keys, row));
                assertThat(compare(words, row, other, nullsFirst)).isEqualTo(compare(keys, row, other, nullsFirst));
            }
        }
    }

    @Test
    void aRowOutsideAPartsBoundsHasNoKey() {
        KeyPart part = new KeyPart(new ArrayColumn(numbers(5, row -> row)), 1, 3, KeyPart.Null.NO_KEY);
        Column word = Materializer.column(
                Pipeline.over(5, resources),
                new PackedKey(List.of(part)).words().get(0));
        assertThat(IntStream.range(0, 5).mapToObj(word::value)).containsExactly(null, 0L, 1L, 2L, null);
    }

    @Test
    void narrowPartsIndexAnArrayHoweverLargeTheirValues() {
        PackedKey key = keyOf(numbers(ROWS, row -> 1_000_000_000 + row % 10), texts(ROWS, row -> "v" + row % 3));
        assertThat(key.width()).isEqualTo(30);
        assertThat(KeyTable.forKey(key, ROWS, memory)).isInstanceOf(ArrayKeyTable.class);
    }

    @Test
    void aKeyThatIsWideBesideItsRowsIsHashed() {
        assertThat(KeyTable.forKey(keyOf(numbers(ROWS, row -> row * 1_000_000)), ROWS, memory))
                .isInstanceOf(HashKeyTable.class);
    }

    private static PackedKey keyOf(Column... parts) {
        return new PackedKey(
                Stream.of(parts).map(part -> KeyPart.of(new ArrayColumn(part))).toList());
    }

    private static int compare(Relation rows, int first, int second, boolean nullsFirst) {
        Comparator<Long> order =
                nullsFirst ? Comparator.nullsFirst(Long::compare) : Comparator.nullsLast(Long::compare);
        return Integer.signum(Arrays.compare(
                RandomColumns.row(rows, first).toArray(Long[]::new),
                RandomColumns.row(rows, second).toArray(Long[]::new),
                order));
    }
}
