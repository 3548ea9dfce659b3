package dev.biengine.plugin.choice;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.memory.Allowance;
import dev.biengine.accelerator.memory.MemoryGovernor;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** What AUTO has learnt of one database under one reservation: times and hashes, and no values. Thread-safe. */
public final class Experience implements AutoCloseable {
    private static final int RECORD_BYTES = 288;
    private static final int MAX_ENTRIES = 4096;
    private static final int MIN_ENTRIES = 32;

    private final Residency residency;
    private final Map<Long, TrackRecord> records = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Integer, Double> forgoneNanos = new LinkedHashMap<>(16, 0.75f, true);
    /** Null for a copy, which lasts for one statement. */
    private final @Nullable Allowance allowance;

    private volatile Map<TableView, Outline> views = noViews();

    /** The state of the cache. */
    public interface Residency {
        /** From 0 to 1, the share of the rows that has all these columns cached. */
        double share(Table table, int[] columns);
    }

    public Experience(Residency residency, MemoryGovernor governor) {

        allowance = new Allowance(governor, this::trimToAllowance);
        this.residency = residency;
    }

    private Experience(Residency residency) {
        this.residency = residency;
        allowance = null;
    }

    /** What has been learnt so far, apart from what is learnt from now on. */
    public synchronized Experience copy() {
        Experience copy = new Experience(residency);

        records.forEach((shape, record) -> copy.records.put(shape, record.copy()));
        copy.forgoneNanos.putAll(forgoneNanos);
        return copy;
    }

    Residency residency() {
        return residency;
    }

    /** Executions share a record if their estimates are within the same power of four. */
    TrackRecord record(long shape, double h2Nanos) {
        TrackRecord record;
        int count;
        synchronized (this) {
            record = records.computeIfAbsent(shape + Math.getExponent(h2Nanos) / 2, key -> new TrackRecord());
            trim(records, MAX_ENTRIES);
            count = records.size();
        }
        if (allowance != null) {
            allowance.fit((long) RECORD_BYTES * count);
        }
        return record;
    }

    /**
     * Whether to load a table for a query that will be slower for it. That is due once the table's queries have lost as
     * much by staying with H2, which costs at most twice what foresight would.
     *
     * @param excessNanos what the load costs beyond what this query may take
     * @param savingNanos what this query would gain if the table were loaded
     */
    synchronized boolean isLoadDue(Table table, double excessNanos, double savingNanos) {
        double forgone = forgoneNanos.getOrDefault(table.getId(), 0.0);
        boolean due = forgone >= excessNanos;
        forgoneNanos.put(table.getId(), due ? 0 : forgone + savingNanos);
        trim(forgoneNanos, MAX_ENTRIES);
        return due;
    }

    /** Compiling a view costs more than a look-up through it, so it is outlined once until the schema changes. */
    Outline view(TableView view, Supplier<Outline> outliner) {
        Map<TableView, Outline> known = views;
        Outline outline = known.get(view);
        if (outline == null) {
            outline = outliner.get();
            known.put(view, outline);
        }
        return outline;
    }

    /** Forgets the views' outlines, which also keep the rows of dropped tables alive. */
    public void schemaChanged() {
        views = noViews();
    }

    @Override
    public void close() {
        requireNonNull(allowance).close();
    }

    private synchronized void trimToAllowance() {
        trim(records, Math.max(MIN_ENTRIES, requireNonNull(allowance).bytes() / RECORD_BYTES));
    }

    private static Map<TableView, Outline> noViews() {
        return Collections.synchronizedMap(new IdentityHashMap<>());
    }

    private static void trim(Map<?, ?> leastRecentFirst, long entries) {
        while (leastRecentFirst.size() > entries) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
    }
}
