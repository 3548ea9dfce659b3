package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Scratch;
import dev.biengine.accelerator.storage.memory.Shared;
import java.util.Objects;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/** An int for each of a dictionary's first entries, outside the heap. Immutable, and readable while it is held. */
public final class CodeTable extends Shared {
    /**
     * What goes into a table.
     *
     * @param stamp whatever its maker needs to tell whether it is up to date
     * @param results the dictionary that the numbers are codes of, if the table has to hold that
     */
    public record Contents(
            int[] numbers, int stamp, @Nullable CachedDictionary results) {
        long bytes() {
            return (long) Integer.BYTES * Math.max(1, numbers.length);
        }
    }

    private final Block block;
    private final int size;
    private final int stamp;
    private final int min;
    private final int max;
    private final @Nullable CachedDictionary results;

    /** Takes over the block. */
    CodeTable(Contents contents, Block block) {
        this.block = block;
        size = contents.numbers().length;
        stamp = contents.stamp();
        results = contents.results();
        int lowest = Integer.MAX_VALUE;
        int highest = 0;
        for (int code = 0; code < size; code++) {
            int number = contents.numbers()[code];
            MemoryUtil.putInt(block.address() + (long) code * Integer.BYTES, number);
            lowest = Math.min(lowest, number);
            highest = Math.max(highest, number);
        }
        min = Math.min(lowest, highest);
        max = highest;
        if (results != null) {
            results.retain();
        }
    }

    /** A table that lasts as long as the memory. */
    public static CodeTable of(Contents contents, QueryMemory memory) {
        return memory.hold(new CodeTable(contents, Scratch.reservingFrom(memory).allocate(contents.bytes())));
    }

    public int size() {
        return size;
    }

    public int stamp() {
        return stamp;
    }

    public int min() {
        return min;
    }

    /** At least zero. */
    public int max() {
        return max;
    }

    public @Nullable CachedDictionary results() {
        return results;
    }

    public int get(long code) {
        return MemoryUtil.getInt(block.address() + Objects.checkIndex(code, size) * Integer.BYTES);
    }

    /** The numbers of a table, if there is one, in an array of this length. */
    public static int[] toArray(@Nullable CodeTable table, int length) {
        int[] numbers = new int[length];
        for (int code = 0; table != null && code < table.size; code++) {
            numbers[code] = table.get(code);
        }
        return numbers;
    }

    long bytes() {
        return block.bytes() + (results == null ? 0 : results.bytes());
    }

    @Override
    protected void free() {
        block.close();
        if (results != null) {
            results.close();
        }
    }
}
