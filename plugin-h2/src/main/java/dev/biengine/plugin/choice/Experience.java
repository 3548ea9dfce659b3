package dev.biengine.plugin.choice;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.h2.table.Table;
import org.h2.table.TableView;

/** What AUTO has learnt of one database under one reservation: times and hashes, and no values. Thread-safe. */
public final class Experience {
    private static final int MAX_ENTRIES = 4096;

    private final Residency residency;
    private final Map<Long, TrackRecord> records = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Integer, Double> forgoneNanos = new LinkedHashMap<>(16, 0.75f, true);
    private volatile Map<TableView, Outline> views = noViews();

    /** The state of the cache. */
    public interface Residency {
        /** From 0 to 1, the share of the rows that has all these columns cached. */
        double share(Table table, int[] columns);
    }

    public Experience(Residency residency) {
        this.residency = residency;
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
    synchronized TrackRecord record(long shape, double h2Nanos) {
        TrackRecord record = records.computeIfAbsent(shape + Math.getExponent(h2Nanos) / 2, key -> new TrackRecord());
        trim(records);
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
        trim(forgoneNanos);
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

    private static Map<TableView, Outline> noViews() {
        return Collections.synchronizedMap(new IdentityHashMap<>());
    }

    private static void trim(Map<?, ?> leastRecentFirst) {
        if (leastRecentFirst.size() > MAX_ENTRIES) {
            leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
        }
    }
}
