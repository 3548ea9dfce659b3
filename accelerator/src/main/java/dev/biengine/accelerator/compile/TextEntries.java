package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.LazyMatch;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.TextRun;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The dictionary entries that a text may take, for kernels that read many at a time without making a string of each. */
record TextEntries(Dictionary dictionary, int firstCode, int count) {
    /** A multiple of 64, so that threads never write the same word of a bitmap. */
    private static final int ENTRIES_PER_TASK = 1 << 15;

    /** A dictionary of more batches' worth of entries takes longer to test than a scan does to find its first rows. */
    private static final int MAX_EAGER_BATCHES = 64;

    /** Sets the bit of each string that passes; that of the run's first is number {@code firstBit}. */
    @FunctionalInterface
    interface RunTest {
        void mark(TextRun run, int firstBit, long[] bits);
    }

    /** Null without a dictionary, or if it has more than {@code entriesPerRow} entries for each row. */
    static @Nullable TextEntries of(Domain texts, Pipeline rows, int entriesPerRow) {
        return texts.codec() instanceof Codec.Coded coded
                        && texts.isEnumerable()
                        && texts.width()
                                <= entriesPerRow
                                        * (rows.isBareScan() ? (double) rows.sourceRows() : rows.estimatedRows())
                ? new TextEntries(coded.dictionary(), (int) texts.min(), (int) texts.width())
                : null;
    }

    /** Calls {@code reader} on all threads, with each run and the position of its first entry, counted from zero. */
    void forEachRun(Pipeline rows, ObjIntConsumer<TextRun> reader) {
        rows.resources()
                .statement()
                .forEach(
                        (count + ENTRIES_PER_TASK - 1) / ENTRIES_PER_TASK,
                        task -> forRuns(
                                task * ENTRIES_PER_TASK, Math.min(count, (task + 1) * ENTRIES_PER_TASK), reader));
    }

    /** Whether a text with these entries is one that passes. */
    Expression matching(Expression text, Pipeline rows, RunTest test) {
        if (rows.mayStopEarly() && count > MAX_EAGER_BATCHES * rows.resources().batchRows()) {
            return new LazyMatch(text, (first, size) -> {
                long[] bits = newBits(size);
                new TextEntries(dictionary, first, size)
                        .forRuns(0, size, (run, firstBit) -> test.mark(run, firstBit, bits));
                return bits;
            });
        }
        long[] bits = newBits(count);
        forEachRun(rows, (run, firstBit) -> test.mark(run, firstBit, bits));
        return MatchTest.of(text, Match.ofBits(firstCode, bits));
    }

    private static long[] newBits(int size) {
        return new long[(size + Long.SIZE - 1) / Long.SIZE];
    }

    private void forRuns(int from, int to, ObjIntConsumer<TextRun> reader) {
        for (int entry = from; entry < to; ) {
            TextRun run = dictionary.texts(firstCode + entry, firstCode + to);
            reader.accept(run, entry);
            entry += run.size();
        }
    }
}
