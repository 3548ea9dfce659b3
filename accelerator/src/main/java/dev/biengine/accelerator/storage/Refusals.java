package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.storage.memory.ReservationFullException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The loads of a table whose dictionaries or manifest did not fit. Trying one evicts everything else and reads much
 * of the table, so the same load, or a larger one, is refused at once while it has no more room.
 */
final class Refusals {
    private static final int MAX_REMEMBERED = 64;
    /** In the end a load is tried again, since it may have failed only beside another that was running. */
    private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(5);

    private record Refusal(Set<Integer> columns, long rows, long room, long nanoTime) {}

    private final Deque<Refusal> refusals = new ArrayDeque<>();

    /** Runs a load of so many rows with so much room, unless one like it has been refused. */
    <T> T attempt(ReadRequest request, long rows, long room, Supplier<T> load) {
        if (covers(request.columns(), rows, room)) {
            throw new ReservationFullException();
        }
        try {
            return load.get();
        } catch (ReservationFullException e) {
            // A statement may evict, and so may fit where warming did not.
            if (!request.warming()) {
                add(request.columns(), rows, room);
            }
            throw e;
        }
    }

    synchronized void add(int[] columns, long rows, long room) {
        if (refusals.size() == MAX_REMEMBERED) {
            refusals.removeFirst();
        }
        refusals.addLast(new Refusal(setOf(columns), rows, room, System.nanoTime()));
    }

    synchronized boolean covers(int[] columns, long rows, long room) {
        refusals.removeIf(refusal -> System.nanoTime() - refusal.nanoTime() > MEMORY_NANOS);
        // The margins keep a table that is being written from being tried after every change.
        return refusals.stream()
                .anyMatch(refusal -> rows >= refusal.rows() * 0.95
                        && room <= refusal.room() * 1.02
                        && setOf(columns).containsAll(refusal.columns()));
    }

    private static Set<Integer> setOf(int[] columns) {
        return Arrays.stream(columns).boxed().collect(Collectors.toSet());
    }
}
