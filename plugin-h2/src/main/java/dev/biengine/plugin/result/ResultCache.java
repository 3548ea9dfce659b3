package dev.biengine.plugin.result;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.Kept;
import dev.biengine.accelerator.storage.segment.Edition;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.safety.Safety;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.h2.command.query.Query;
import org.h2.table.Table;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** The latest results of the accelerator's statements in one database. Thread-safe. */
public final class ResultCache {
    /** Results take at most one part in this many of the reservation, so that they cannot crowd the columns out. */
    private static final int PARTS_OF_RESERVATION = 8;

    private static final int PARTS_OF_HEAP = 32;
    private static final int MIN_RESULTS = 8;
    private static final int ENTRY_BYTES = 1024;
    private static final int ROW_BYTES = 24;
    private static final int PIECE_BYTES = 32;

    /** What a result was computed from, besides its key. */
    private record Inputs(long catalogVersion, String values, List<Edition> editions) {}

    private record Result(Inputs inputs, List<Value[]> rows) {}

    private record Entry(Kept<Result> result, long bytes) {}

    private final ColumnCache cache;
    /** The least recently used comes first. */
    private final Map<ResultKey, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private long usedBytes;

    public ResultCache(ColumnCache cache) {
        this.cache = cache;
    }

    /**
     * The place for the result of one execution. H2 has checked the user's rights on the query, as for any other.
     *
     * @param catalogVersion the database's modification id at which the query was parsed
     * @return null if the result must not be kept
     */
    public @Nullable Slot slot(Query query, long catalogVersion, PlanRun run) {
        // Another session's temporary table of that name is another table.
        boolean isPrivate = run.bindings().tables().stream().anyMatch(TableName::isLocal);
        return isPrivate || !run.bindings().safety().allows(Safety.REUSE) || query.getSQL() == null
                ? null
                : new Slot(query, catalogVersion, run);
    }

    /** One execution's use of the cache. */
    public final class Slot {
        private final ResultKey key;
        private final long catalogVersion;
        private final String values;
        private final PlanRun run;

        private Slot(Query query, long catalogVersion, PlanRun run) {
            this.catalogVersion = catalogVersion;
            this.run = run;
            key = ResultKey.of(query, run.maxRows());
            values = Fingerprints.of(run);
        }

        /** The rows that running the plan would give; null if they are not known. Do not modify them. */
        public @Nullable List<Value[]> find() {
            Result result = get(key);
            return result != null && result.inputs().equals(inputs()) ? result.rows() : null;
        }

        /** Keeps the rows that the plan gave, unless they are too many. */
        public void store(List<Value[]> rows) {
            Inputs inputs = inputs();
            if (inputs == null) {
                return;
            }
            long largest = limitBytes() / MIN_RESULTS;
            long bytes = ENTRY_BYTES + Character.BYTES * (key.characters() + values.length());
            for (Edition edition : inputs.editions()) {
                bytes += (long) PIECE_BYTES * edition.pieces().size();
            }
            for (int row = 0; row < rows.size() && bytes <= largest; row++) {
                bytes += ROW_BYTES;
                for (Value value : rows.get(row)) {
                    bytes += Long.BYTES + value.getMemory();
                }
            }
            Kept<Result> kept =
                    bytes <= largest ? cache.keepOnHeap(new Result(inputs, rows), bytes, forgetting(key)) : null;
            if (kept != null) {
                put(key, new Entry(kept, bytes));
            }
        }

        private @Nullable Inputs inputs() {
            List<Edition> editions = new ArrayList<>();
            for (Table table : run.bindings().tables()) {
                Edition edition = run.snapshot(table).edition();
                if (edition == null) {
                    return null;
                }
                editions.add(edition);
            }
            return new Inputs(catalogVersion, values, editions);
        }
    }

    public synchronized void clear() {
        shrinkTo(0);
    }

    private long limitBytes() {
        return Math.min(
                cache.limitBytes() / PARTS_OF_RESERVATION, Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP);
    }

    private synchronized @Nullable Result get(ResultKey key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.result().get();
    }

    private synchronized void put(ResultKey key, Entry entry) {
        Entry old = entries.put(key, entry);
        usedBytes += entry.bytes();
        if (old != null) {
            release(old);
        }
        shrinkTo(limitBytes());
    }

    /** The key of an evicted result must go with it. This holds nothing else of the execution. */
    private Runnable forgetting(ResultKey key) {
        return () -> {
            synchronized (this) {
                Entry entry = entries.get(key);
                if (entry != null && entry.result().isGone()) {
                    entries.remove(key);
                    usedBytes -= entry.bytes();
                }
            }
        };
    }

    private void shrinkTo(long bytes) {
        while (usedBytes > bytes) {
            release(Objects.requireNonNull(
                    entries.remove(entries.keySet().iterator().next())));
        }
    }

    private void release(Entry entry) {
        entry.result().close();
        usedBytes -= entry.bytes();
    }
}
