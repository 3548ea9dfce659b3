package dev.biengine.accelerator.storage.load;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.function.ObjIntConsumer;

/**
 * The readers of one load, as many and as wide as there is memory for. Threads are given up first, since each further
 * pass reads the host's pages again.
 *
 * @param columns how many are wanted
 * @param rowsPerTask about the most rows that one task reads
 */
public record Readers(RowTree tree, Columns table, StatementContext context, int columns, int rowsPerTask) {
    /** A load that needs more times its usual passes would be slower than the host. */
    private static final int MAX_NARROWING = 4;
    /** For moving a whole segment's column to another format or encoding. */
    private static final int SPARE_SEGMENTS = 3;

    /** Runs the tasks in parallel. It may wait for memory, and be refused it. */
    public void forEach(int taskCount, ObjIntConsumer<RowReader> task) {
        if (taskCount == 0) {
            return;
        }
        int widest = Math.max(1, Math.min(columns, RowReader.MAX_COLUMNS_PER_PASS));
        int narrowest = (widest - 1) / MAX_NARROWING + 1;
        int mostThreads = Math.min(taskCount, context.settings().threads());
        long columnBytes = (long) Longs.BYTES_PER_ROW * Math.max(1, rowsPerTask);
        long segmentRows = Math.min(context.settings().segmentRows(), tree.entryCount(tree.root()));
        long ownBytes = RowReader.batchBytes(tree) + SPARE_SEGMENTS * Longs.BYTES_PER_ROW * segmentRows;
        // The other half is for other statements, and for the rest of this one.
        long share = context.memory().room() / 2;
        int threads = (int) Math.max(1, Math.min(mostThreads, share / (ownBytes + widest * columnBytes)));
        int width = (int) Math.max(narrowest, Math.min(widest, (share - ownBytes) / columnBytes));
        if (threads < mostThreads || width < widest) {
            context.memory().noteNarrowing();
        }
        try (QueryMemory buffers = context.newStage()) {
            buffers.reserve(threads * (ownBytes + width * columnBytes));
            context.forEach(
                    taskCount,
                    threads,
                    () -> new RowReader(tree, table::newBuffer, true, width, rowsPerTask, context),
                    task);
        }
    }
}
