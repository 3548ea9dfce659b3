package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Spare;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.ValueType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tables that are functions of a dictionary's entries: their order, their codes in another dictionary, the results of
 * remembered expressions. An entry never changes, so a table is never stale, and at most too short. Tables take only
 * room that is free, give way to columns, and go with their dictionary. Thread-safe.
 */
public final class DerivedTables implements Spare, AutoCloseable {
    private static final int MAX_TABLES = 32;

    /** Names the table of a remembered expression. {@code text} shows it, with {@code $0} for the entry and no literal. */
    public record Remembered(String text, String signature, List<?> constants) {}

    /** Names the table of codes in the dictionary with this identity. */
    public record Into(long dictionary) {}

    /** What {@code BI_CACHE} shows of a remembered expression. */
    public record Description(String text, long entries, long bytes, long hits, Instant lastUsed) {}

    private record Kept(CodeTable table, long hits, Instant lastUsed) {}

    private final Reservation reservation;
    private final Map<Object, Kept> tables = new ConcurrentHashMap<>();
    private final Semaphore deriving = new Semaphore(1);

    DerivedTables(Reservation reservation) {
        this.reservation = reservation;
    }

    public boolean has(Object key) {
        return tables.containsKey(key);
    }

    /**
     * The table with this key, held for as long as the memory lasts.
     *
     * @param derive makes the contents, given an earlier table if there is one. It derives nothing else from this dictionary
     */
    public CodeTable get(
            Object key,
            Predicate<CodeTable> isCurrent,
            Function<@Nullable CodeTable, CodeTable.Contents> derive,
            StatementContext statement,
            QueryMemory memory) {
        CodeTable known = held(key, memory);
        if (known != null && isCurrent.test(known)) {
            return known;
        }
        Waiting.acquire(deriving, statement::checkCancelled);
        try {
            known = known == null || !isKept(key, known) ? held(key, memory) : known;
            return known != null && isCurrent.test(known) ? known : keep(key, derive.apply(known), memory);
        } finally {
            deriving.release();
        }
    }

    /** An empty dictionary for the results of a table, held for as long as the memory lasts. */
    public CachedDictionary newResults(ValueType type, Layout layout, QueryMemory memory) {
        Blocks free = bytes -> {
            Block block = reservation.tryAllocate(bytes, Reclaimer.NONE);
            if (block == null) {
                throw new ReservationFullException();
            }
            return block;
        };
        return memory.hold(new CachedDictionary(type, layout, free, reservation));
    }

    /** The remembered expressions, each with those that are remembered of its results, and without their bytes. */
    public List<Description> remembered() {
        List<Description> all = new ArrayList<>();
        forEachHeld((key, kept) -> {
            CachedDictionary results = kept.table().results();
            if (key instanceof Remembered expression && results != null) {
                long bytes = kept.table().bytes();
                for (Description outer : results.derived().remembered()) {
                    bytes -= outer.bytes();
                    all.add(new Description(
                            outer.text().replace("$0", expression.text()),
                            outer.entries(),
                            outer.bytes(),
                            outer.hits(),
                            outer.lastUsed()));
                }
                all.add(new Description(expression.text(), kept.table().size(), bytes, kept.hits(), kept.lastUsed()));
            }
        });
        all.sort(Comparator.comparing(Description::text));
        return all;
    }

    long bytes() {
        long[] bytes = {0};
        forEachHeld((key, kept) -> bytes[0] += kept.table().bytes());
        return bytes[0];
    }

    @Override
    public void evictUntil(BooleanSupplier enough) {
        while (!tables.isEmpty() && !enough.getAsBoolean()) {
            forgetLeastRecent();
        }
    }

    @Override
    public void forget(Object key) {
        Kept old = tables.remove(key);
        if (old != null) {
            old.table().close();
        }
    }

    @Override
    public void close() {
        reservation.spares().remove(this);
        tables.keySet().forEach(this::forget);
    }

    private void forEachHeld(BiConsumer<Object, Kept> reader) {
        tables.forEach((key, kept) -> {
            if (kept.table().tryRetain()) {
                try {
                    reader.accept(key, kept);
                } finally {
                    kept.table().close();
                }
            }
        });
    }

    private boolean isKept(Object key, CodeTable table) {
        Kept kept = tables.get(key);
        return kept != null && kept.table().equals(table);
    }

    private @Nullable CodeTable held(Object key, QueryMemory memory) {
        Kept kept = tables.computeIfPresent(key, (same, old) -> new Kept(old.table(), old.hits() + 1, Instant.now()));
        return kept != null && kept.table().tryRetain() ? memory.hold(kept.table()) : null;
    }

    private CodeTable keep(Object key, CodeTable.Contents contents, QueryMemory memory) {
        Block block = reservation.tryAllocate(contents.bytes(), Reclaimer.NONE);
        if (block == null) {
            return CodeTable.of(contents, memory);
        }
        CodeTable table = memory.hold(new CodeTable(contents, block));
        Kept old = tables.get(key);
        forget(key);
        if (tables.size() >= MAX_TABLES) {
            forgetLeastRecent();
        }
        reservation.spares().add(this);
        table.retain();
        tables.put(key, new Kept(table, old == null ? 1 : old.hits(), Instant.now()));
        return table;
    }

    private void forgetLeastRecent() {
        tables.entrySet().stream()
                .min(Comparator.comparing(entry -> entry.getValue().lastUsed()))
                .ifPresent(entry -> forget(entry.getKey()));
    }
}
