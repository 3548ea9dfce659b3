package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Column;
import java.util.List;

/** One thread's groups and their accumulators. */
final class GroupingSink implements Sink {
    private static final int BYTES_PER_ACCUMULATOR = 24;

    private final PackedKey key;
    private final boolean global;
    private final KeyTable table;
    private final List<Accumulator> accumulators;
    private final QueryMemory memory;
    private int[] groups = new int[0];
    private int capacity;

    /** A global aggregation has one group, even without rows. */
    GroupingSink(PackedKey key, boolean global, List<Accumulator> accumulators, Pipeline rows) {
        this.key = key;
        this.global = global;
        this.accumulators = accumulators;
        memory = rows.resources().memory();
        table = KeyTable.forKey(key, rows.estimatedRows(), memory);
        if (global) {
            table.insert(new long[1][1], 1, new int[1]);
        }
        makeRoom();
    }

    @Override
    public void push(Frame frame) {
        if (groups.length < frame.capacity()) {
            groups = new int[frame.capacity()];
        }
        if (global) {
            for (Accumulator accumulator : accumulators) {
                accumulator.addToOnlyGroup(frame, groups);
            }
            return;
        }
        table.insert(KeyNumber.read(key.words(), frame), frame.count(), groups);
        makeRoom();
        for (Accumulator accumulator : accumulators) {
            accumulator.add(frame, groups);
        }
    }

    void merge(GroupingSink other, StatementContext statement) {
        int[] numbers = table.insertAll(other.table);
        makeRoom();
        for (int i = 0; i < accumulators.size(); i++) {
            statement.checkCancelled();
            accumulators.get(i).merge(other.accumulators.get(i), numbers);
        }
    }

    KeyTable table() {
        return table;
    }

    List<Column> finish() {
        return accumulators.stream()
                .map(accumulator -> accumulator.finish(table.size()))
                .toList();
    }

    private void makeRoom() {
        if (table.size() > capacity) {
            int larger = Math.max(table.size(), 2 * capacity);
            memory.reserve((long) BYTES_PER_ACCUMULATOR * accumulators.size() * (larger - capacity));
            capacity = larger;
            accumulators.forEach(accumulator -> accumulator.resize(larger));
        }
    }
}
