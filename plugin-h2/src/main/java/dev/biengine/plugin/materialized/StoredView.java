package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.Kept;
import dev.biengine.accelerator.storage.segment.Edition;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.state.ViewContents.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One materialized view's place in the reservation. Thread-safe. Sessions never wait for each other's refresh: each
 * computes what its own snapshot needs, and the last result is kept.
 */
final class StoredView {
    /** A refresh that reads fewer rows always pays. */
    private static final long CHEAP_ROWS = 200_000;

    private static final int MAX_QUERIES_SKIPPED = 63;

    /**
     * The latest contents.
     *
     * @param watermark when they last matched the committed rows; null if they are known only to match the view of some
     *     transaction, so that nobody else may read them unchecked
     */
    private record Held(Kept<Contents> contents, @Nullable Instant watermark) {}

    /**
     * Contents that a statement holds until it closes this.
     *
     * @param bytesScanned what refreshing them read
     */
    record Reading(Contents contents, boolean stale, long bytesScanned) implements AutoCloseable {
        @Override
        public void close() {
            contents.rows().close();
        }
    }

    /**
     * What a reader asks for.
     *
     * @param start when its statement started, if it sees just the rows that were committed then; else null
     * @param maxStaleness how old the contents may be
     * @param mayDecline whether it can do without the view
     */
    record Request(@Nullable Instant start, Duration maxStaleness, boolean mayDecline) {}

    private final ColumnCache cache;
    private volatile @Nullable Held held;
    private volatile Status status = Status.NEVER;
    private volatile Instant lastFailure = Instant.EPOCH;
    private volatile long rowCount = Long.MAX_VALUE;
    private int queriesToSkip;
    private int nextSkip;

    StoredView(ColumnCache cache) {
        this.cache = cache;
    }

    Status status() {
        return status;
    }

    /** When the contents were last known to be current, or a refresh last failed. */
    Instant lastChecked() {
        Instant watermark = status.watermark();
        return watermark != null && watermark.isAfter(lastFailure) ? watermark : lastFailure;
    }

    /** How many rows were last stored; very many if none ever were. */
    long rowCount() {
        return rowCount;
    }

    /** The contents for a statement, refreshed as far as it needs; null if that would not pay. */
    @Nullable
    Reading read(Recipe recipe, Request request) {
        String signature = recipe.signature();
        Held before = held;
        Contents earlier = before == null ? null : pin(before, signature);
        try {
            if (before != null && earlier != null && isRecent(before, request)) {
                earlier.rows().retain();
                return new Reading(earlier, true, 0);
            }
            List<Edition> editions = recipe.editions();
            if (before != null && earlier != null && earlier.editions().equals(editions)) {
                confirm(before, request.start());
                earlier.rows().retain();
                return new Reading(earlier, false, 0);
            }
            Refresh refresh = new Refresh(recipe, signature, editions, earlier);
            boolean costly = refresh.rowsToRead() > Math.max(CHEAP_ROWS, refresh.allRows() / 4);
            if (request.mayDecline() && !admits(costly)) {
                return null;
            }
            Contents contents = refresh.run(cache);
            publish(contents, request.start());
            return new Reading(contents, false, refresh.bytesScanned());
        } finally {
            if (earlier != null) {
                earlier.rows().close();
            }
        }
    }

    synchronized void failed(FallbackReason reason) {
        lastFailure = Instant.now();
        status = new Status(status.refreshTime(), status.watermark(), reason);
    }

    /** Frees the contents. */
    synchronized void clear() {
        replace(null);
    }

    private static @Nullable Contents pin(Held held, String signature) {
        Contents contents = held.contents().get();
        return contents != null
                        && contents.signature().equals(signature)
                        && contents.rows().tryRetain()
                ? contents
                : null;
    }

    private static boolean isRecent(Held held, Request request) {
        return !request.maxStaleness().isZero()
                && request.start() != null
                && held.watermark() != null
                && Duration.between(held.watermark(), request.start()).compareTo(request.maxStaleness()) <= 0;
    }

    /** While costly refreshes follow each other and nothing reads their result, ever more queries do without. */
    private synchronized boolean admits(boolean costly) {
        if (costly && queriesToSkip > 0) {
            queriesToSkip--;
            return false;
        }
        queriesToSkip = costly ? nextSkip : 0;
        nextSkip = costly ? Math.min(MAX_QUERIES_SKIPPED, 2 * nextSkip + 1) : 0;
        return true;
    }

    private synchronized void confirm(Held current, @Nullable Instant start) {
        admits(false);
        if (start != null && current.equals(held)) {
            held = new Held(current.contents(), start);
            status = new Status(status.refreshTime(), start, null);
        }
    }

    private synchronized void publish(Contents contents, @Nullable Instant start) {
        contents.rows().retain();
        replace(new Held(cache.keep(contents, contents.rows()::close), start));
        rowCount = contents.rows().estimatedRowCount();
        status = new Status(Instant.now(), start != null ? start : status.watermark(), null);
    }

    private void replace(@Nullable Held next) {
        Held old = held;
        held = next;
        if (old != null) {
            old.contents().close();
        }
    }
}
