package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Usage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Chooses what leaves the cache: outdated chunks, and then whatever is expected to wait longest for its next use. */
final class Eviction {
    private record Victim(long expectedWait, long lastUse, Runnable eviction) {
        static Victim of(Usage usage, long now, Runnable eviction) {
            return new Victim(usage.expectedWait(now), usage.last(), eviction);
        }
    }

    /** One in this many goes even if fewer would do, so that not every allocation sorts them all. */
    private static final int VICTIMS_PER_EVICTION = 64;

    /** Of things that take turns, the one just used is needed last. */
    private static final Comparator<Victim> ORDER = Comparator.comparingLong(Victim::expectedWait)
            .thenComparingLong(Victim::lastUse)
            .reversed();

    private Eviction() {}

    /** {@code evictions} counts the chunks that go although they are current. */
    static void evictUntil(
            BooleanSupplier enough,
            Collection<CachedTable> tables,
            Collection<Kept<?>> kept,
            long now,
            Predicate<Usage> mayGo,
            LongAdder evictions) {
        if (enough.getAsBoolean()) {
            return;
        }
        // The sort is stable, so the columns that a query reads go together, segment by segment, before their table.
        List<Victim> victims = new ArrayList<>();
        for (CachedTable table : tables) {
            for (Cell cell : table.cells()) {
                if (cell.isSuperseded()) {
                    cell.evict();
                } else if (cell.isResident() && mayGo.test(cell.usage())) {
                    victims.add(Victim.of(cell.usage(), now, () -> evictions.add(table.evict(cell) ? 1 : 0)));
                }
            }
        }
        if (enough.getAsBoolean()) {
            return;
        }
        kept.stream()
                .filter(entry -> mayGo.test(entry.usage()))
                .forEach(entry -> victims.add(Victim.of(entry.usage(), now, entry::close)));
        List<CachedTable> idle =
                tables.stream().filter(table -> mayGo.test(table.usage())).toList();
        idle.forEach(table -> victims.add(Victim.of(table.usage(), now, table::evictManifestIfBare)));
        victims.sort(ORDER);
        int atLeast = victims.size() / VICTIMS_PER_EVICTION;
        for (int i = 0; i < victims.size() && (i < atLeast || !enough.getAsBoolean()); i++) {
            victims.get(i).eviction().run();
        }
        for (CachedTable table : idle) {
            if (!enough.getAsBoolean()) {
                table.evictManifestIfBare();
            }
        }
    }
}
