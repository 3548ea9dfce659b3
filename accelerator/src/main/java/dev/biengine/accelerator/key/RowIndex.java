package dev.biengine.accelerator.key;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;

/**
 * A hash table of stored rows, filled by all threads at once. A key's number is one of the rows that have it.
 *
 * @param numbers for each row, its key's number
 */
public record RowIndex(KeyLookup lookup, long[] numbers, int distinctKeys) {
    public static RowIndex of(long[][] words, int count, StatementContext statement, QueryMemory memory) {
        return HashKeyTable.indexRows(words, count, statement, memory);
    }
}
