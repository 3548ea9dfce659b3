package dev.biengine.accelerator.key;

import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.dictionary.ByteDictionary;
import dev.biengine.accelerator.storage.dictionary.CachedDictionary;
import dev.biengine.accelerator.storage.dictionary.CodeTable;
import dev.biengine.accelerator.value.Dictionary;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds each code's place in its type's order, from zero and without gaps; equal values share one. */
public final class Ranking {
    /** Two words, what sorting them takes, and three lists of codes or ranks. */
    private static final int BYTES_PER_ENTRY = 2 * Long.BYTES + 3 * Integer.BYTES;

    private static final String KEY = "ranks";

    private Ranking() {}

    /** Whether they cost little, having been found before. */
    public static boolean isKnown(Dictionary dictionary) {
        return dictionary instanceof CachedDictionary cached && cached.derived().has(KEY);
    }

    public static CodeTable of(Dictionary dictionary, Resources resources) {
        int size = dictionary.size();
        return dictionary instanceof CachedDictionary cached
                ? cached.derived()
                        .get(
                                KEY,
                                known -> known.size() >= size,
                                known -> extend(dictionary, known, resources),
                                resources.statement(),
                                resources.memory())
                : CodeTable.of(extend(dictionary, null, resources), resources.memory());
    }

    /** Compares only the entries that are new. */
    private static CodeTable.Contents extend(Dictionary dictionary, @Nullable CodeTable table, Resources resources) {
        int known = table == null ? 0 : table.size();
        int size = dictionary.size();
        try (QueryMemory memory = resources.statement().newStage()) {
            memory.reserve((long) BYTES_PER_ENTRY * (size - known) + 3L * Integer.BYTES * known);
            int[] added = IntStream.range(known, size).toArray();
            new EntrySort(dictionary, resources.in(memory)).sort(added);
            int[] ranks = CodeTable.toArray(table, size);
            merge(ranks, known, added, dictionary, resources.statement().sparingCancellation());
            return new CodeTable.Contents(ranks, 0, null);
        }
    }

    private static void merge(int[] ranks, int known, int[] added, Dictionary dictionary, Cancellation step) {
        // For each old rank, a code that has it.
        int[] holders = new int[Arrays.stream(ranks, 0, known).max().orElse(-1) + 1];
        for (int code = 0; code < known; code++) {
            holders[ranks[code]] = code;
        }
        boolean mayTie =
                !(dictionary instanceof ByteDictionary && dictionary.layout().isOrdered());
        // At each old rank, how many new ranks come right before it; then how many come before it in all.
        int[] shifts = new int[holders.length + 1];
        int newRanks = 0;
        int place = 0;
        for (int i = 0; i < added.length; i++) {
            step.check();
            int code = added[i];
            if (mayTie && i > 0 && dictionary.compare(added[i - 1], code) == 0) {
                ranks[code] = ranks[added[i - 1]];
                continue;
            }
            place = firstNotBelow(holders, place, code, dictionary);
            ranks[code] = place + newRanks;
            if (place == holders.length || dictionary.compare(holders[place], code) != 0) {
                shifts[place]++;
                newRanks++;
            }
        }
        for (int rank = 1; rank < shifts.length; rank++) {
            shifts[rank] += shifts[rank - 1];
        }
        for (int code = 0; code < known; code++) {
            ranks[code] += shifts[ranks[code]];
        }
    }

    private static int firstNotBelow(int[] holders, int from, int code, Dictionary dictionary) {
        int low = from;
        int high = holders.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (dictionary.compare(holders[middle], code) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
