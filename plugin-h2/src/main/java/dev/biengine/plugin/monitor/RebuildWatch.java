package dev.biengine.plugin.monitor;

import dev.biengine.plugin.snapshot.TableSnapshots;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import org.h2.mvstore.Page;
import org.h2.mvstore.db.MVTable;
import org.jspecify.annotations.Nullable;

/**
 * Tells from regular looks at the table of one name when it has been rebuilt, and its new rows are there. Nothing
 * announces the end of a reload, so it is due at each pause of one. Not thread-safe.
 */
@SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
final class RebuildWatch {
    /** A reload is over when the table has not grown by a tenth for this long. */
    private static final long RELOAD_NANOS = TimeUnit.MINUTES.toNanos(10);
    /** A table that is written without a pause waits this long. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private WeakReference<MVTable> table;
    private WeakReference<Page<?, ?>> root = new WeakReference<>(null);
    private long size;

    private boolean reloading;
    private long grownToSize;
    private long grownAt;
    private boolean owed;
    private long owedSince;

    /** {@code table} is null if there is none of the name. */
    RebuildWatch(@Nullable MVTable table) {
        this.table = new WeakReference<>(table);
        if (table != null) {
            see(TableSnapshots.rootOf(table));
        }
    }

    /**
     * Whether to load the table now.
     *
     * @param truncation whether some table has been truncated since the last look
     */
    boolean isDue(MVTable current, boolean truncation, long now) {
        Page<?, ?> page = TableSnapshots.rootOf(current);
        boolean changed = page != root.get();
        boolean rebuilt = current != table.get() || (changed && truncation) || page.getTotalCount() < size / 2;
        if (changed) {
            see(page);
        }
        if (rebuilt) {
            table = new WeakReference<>(current);
            reloading = true;
        }
        if (rebuilt || size == 0 || size > grownToSize * 1.1) {
            grownToSize = size;
            grownAt = now;
        }
        reloading &= now - grownAt < RELOAD_NANOS;
        if (reloading && (changed || rebuilt) && !owed) {
            owed = true;
            owedSince = now;
        }
        boolean due = owed && size > 0 && (!changed || now - owedSince > PATIENCE_NANOS);
        owed &= !due && size > 0;
        return due;
    }

    /** Whether the table will be due if the next look finds it unchanged. */
    boolean awaitsPause() {
        return owed;
    }

    private void see(Page<?, ?> page) {
        root = new WeakReference<>(page);
        size = page.getTotalCount();
    }
}
