package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One thread's groups and their accumulators. */
final class GroupingSink implements Sink {
    private static final int BYTES_PER_ACCUMULATOR = 24;

    /** There are more groups than the sink was told to take. */
    static final class TooManyGroups extends RuntimeException {
        TooManyGroups() {
            super(null, null, false, false);
        }
    }

    private final List<Expression> words;
    private final KeyTable table;
    private final List<Accumulator> accumulators;
    private final int maxGroups;
    private final QueryMemory memory;
    private int[] groups = new int[0];
    private int capacity;

    /** Without words there is exactly one group, even without rows. */
    GroupingSink(
            List<Expression> words, KeyTable table, List<Accumulator> accumulators, int maxGroups, QueryMemory memory) {
        this.words = words;
        this.table = table;
        this.accumulators = accumulators;
        this.maxGroups = maxGroups;
        this.memory = memory;
        if (words.isEmpty()) {
            table.insert(new long[1][1], 1, new int[1]);
        }
        makeRoom();
    }

    @Override
    public void push(Frame frame) {
        if (groups.length < frame.capacity()) {
            groups = new int[frame.capacity()];
        }
        boolean oneGroup = words.isEmpty() || number(frame);
        for (Accumulator accumulator : accumulators) {
            if (oneGroup) {
                accumulator.addToOneGroup(frame, groups);
            } else {
                accumulator.add(frame, groups);
            }
        }
    }

    /** Finds the rows' groups. Returns whether the batch is one run of a key, which is then looked up once. */
    private boolean number(Frame frame) {
        long[][] keys = KeyNumber.read(words, frame);
        int count = frame.count();
        boolean run = true;
        for (int word = 0; run && word < keys.length; word++) {
            run = Arrays.equals(keys[word], 0, count - 1, keys[word], 1, count);
        }
        table.insert(keys, run ? 1 : count, groups);
        if (run) {
            Arrays.fill(groups, 1, count, groups[0]);
        }
        if (table.size() > maxGroups) {
            throw new TooManyGroups();
        }
        makeRoom();
        return run;
    }

    void merge(GroupingSink other, StatementContext statement) {
        int[] numbers = table.insertAll(other.table, statement);
        makeRoom();
        for (int i = 0; i < accumulators.size(); i++) {
            statement.checkCancelled();
            accumulators.get(i).merge(other.accumulators.get(i), numbers);
        }
    }

    KeyTable table() {
        return table;
    }

    /** A row for each group: the key's words, and then what each accumulator found. */
    Relation finish(Resources resources) {
        resources
                .memory()
                .reserve((long) Long.BYTES * table.size() * (Math.max(1, words.size()) + accumulators.size()));
        List<Column> columns = new ArrayList<>();
        for (int word = 0; word < Math.max(1, words.size()); word++) {
            columns.add(Column.ofNumbers(table.word(word)));
        }
        accumulators.forEach(accumulator -> columns.add(accumulator.finish(table.size(), resources)));
        return new Relation(table.size(), columns);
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
