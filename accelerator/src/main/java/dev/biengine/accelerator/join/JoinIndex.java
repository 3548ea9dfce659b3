package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.key.KeyLookup;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.KeySet;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.key.RankedBitmap;
import dev.biengine.accelerator.key.RowIndex;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The stored side of a join, arranged by key. Without keys, every row matches. */
public final class JoinIndex {
    private final List<JoinKey> keys;
    private final List<KeyPart> parts;
    private final KeyLookup lookup;
    private final int keyCount;

    /** The rows of key {@code k} are {@code rows[starts[k]]} up to {@code rows[starts[k + 1]]}, in their own order. Needed only where keys repeat. */
    private final int[] starts;

    private final int[] rows;
    private final int mostRowsPerKey;

    public JoinIndex(List<JoinKey> keys, int rowCount, Pipeline probeRows) {
        this.keys = keys;
        parts = keys.stream().map(JoinKey::buildPart).toList();
        Resources resources = probeRows.resources();
        PackedKey key = new PackedKey(parts);
        Relation words = Materializer.all(Pipeline.over(rowCount, resources), key.words());
        resources.memory().reserve((long) (Long.BYTES + 3 * Integer.BYTES) * rowCount);
        int[] keyed = rowsWithKey(words);
        Relation keyedWords = keyed.length == rowCount ? words : words.take(keyed, resources);
        long[][] arrays = keyedWords.columns().stream().map(Column::values).toArray(long[][]::new);

        long[] numbers;
        if (KeySet.isDense((double) key.width(), keyed.length, probeRows)) {
            lookup = new RankedBitmap(KeySet.bitmap(keyedWords.column(0), 0, key.width() - 1, probeRows));
            keyCount = lookup.size();
            numbers = keyCount == keyed.length && isAscending(arrays[0])
                    ? null
                    : Materializer.column(keyedWords.scan(resources), new KeyNumber(keyedWords.expressions(), lookup))
                            .values();
        } else {
            RowIndex index = RowIndex.of(arrays, keyed.length, resources.statement(), resources.memory());
            lookup = index.lookup();
            keyCount = index.distinctKeys();
            numbers = keyCount == keyed.length ? null : index.numbers();
        }
        // Without numbers, each row's key has the row's own place for its number.
        starts = new int[numbers == null ? 0 : lookup.size() + 1];
        rows = numbers == null ? keyed : new int[keyed.length];
        mostRowsPerKey = numbers == null ? 1 : arrange(keyed, numbers);
    }

    private static boolean isAscending(long[] values) {
        for (int row = 1; row < values.length; row++) {
            if (values[row] < values[row - 1]) {
                return false;
            }
        }
        return true;
    }

    private static int[] rowsWithKey(Relation words) {
        int[] keyed = new int[words.rowCount()];
        int count = keyed.length;
        for (int row = 0; row < count; row++) {
            keyed[row] = row;
        }
        for (Column word : words.columns()) {
            int kept = 0;
            for (int i = 0; word.nulls() != null && i < count; i++) {
                keyed[kept] = keyed[i];
                kept += word.isNull(keyed[i]) ? 0 : 1;
            }
            count = word.nulls() == null ? count : kept;
        }
        return count == keyed.length ? keyed : Arrays.copyOf(keyed, count);
    }

    /** Sorts the rows by key number, by counting. Returns the largest count. */
    private int arrange(int[] keyed, long[] numbers) {
        int most = 0;
        for (long number : numbers) {
            most = Math.max(most, ++starts[(int) number]);
        }
        for (int number = 1; number < starts.length; number++) {
            starts[number] += starts[number - 1];
        }
        for (int i = keyed.length - 1; i >= 0; i--) {
            rows[--starts[(int) numbers[i]]] = keyed[i];
        }
        return most;
    }

    List<JoinKey> keys() {
        return keys;
    }

    /** The number of each probe row's key; NULL if no stored row has it. */
    public Expression keyNumber() {
        return keyNumber(keys.stream().map(JoinKey::probe).toList());
    }

    /** As {@link #keyNumber()}, with expressions that equal the keys' probe sides but may have tighter bounds. */
    Expression keyNumber(List<Expression> probes) {
        List<KeyPart> probeParts = IntStream.range(0, parts.size())
                .mapToObj(index -> parts.get(index).with(probes.get(index)))
                .toList();
        return new KeyNumber(new PackedKey(probeParts).words(), lookup);
    }

    /** A key's probe side in rows that passed its {@link JoinKey#tryFilter}. */
    Expression filteredProbe(int key) {
        KeyPart part = parts.get(key);
        Expression probe = keys.get(key).probe();
        return Retyped.of(
                probe, probe.domain().withBounds(part.min(), part.max()).withNullable(false));
    }

    int keyCount() {
        return keyCount;
    }

    int[] starts() {
        return starts;
    }

    int[] rows() {
        return rows;
    }

    int mostRowsPerKey() {
        return mostRowsPerKey;
    }
}
