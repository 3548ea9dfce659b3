package dev.biengine.plugin.state;

import dev.biengine.plugin.state.Activity.Seat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * Finds the moment in which a replaced table's name and views can pass to its successor: H2 takes no lock for reading, and
 * a statement fails if its table is dropped under it.
 *
 * <p>A swap holds back new statements on the table until the running ones have ended. If that takes long, it lets them go,
 * waits for the slow ones, and tries again with twice the patience. So one long report stalls nobody, a stream of
 * them cannot starve the swap, and whatever waits for a statement that is held back is no deadlock.
 *
 * <p>A statement announces itself and then looks for a swap, and a swap does the reverse, so one always sees the other.
 */
public final class Swaps {
    private static final long FIRST_HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long MIN_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long MAX_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    /** How much longer than it holds statements back a swap lets them run, while it waits for a client. */
    private static final int PAUSE_FACTOR = 4;

    private final Collection<SessionState> sessions;
    private final Lock turn = new ReentrantLock();
    /** Their statements touch nothing until it is their turn. */
    private final Set<SessionLocal> swapping = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Swap current;

    /** {@code readers} names the views and tables through which a statement can reach the table. */
    public record Target(Table table, String name, Collection<String> readers) {}

    /** @param sessions a live view */
    Swaps(Collection<SessionState> sessions) {
        this.sessions = sessions;
    }

    /** Waits for any swap that is in the way, and keeps others waiting until the result is closed. */
    public static Activity enter(SessionState session, Supplier<Reach> reach, Runnable checkCanceled) {
        Swaps swaps = session.database().swaps();
        Seat seat = session.seat();
        while (true) {
            Activity activity = seat.add();
            Swap swap;
            try {
                swap = swaps.inTheWay(seat, activity);
                if (swap == null) {
                    activity.reaches(reach.get());
                    swap = swaps.inTheWay(seat, activity);
                }
            } catch (RuntimeException | Error e) {
                activity.close();
                throw e;
            }
            if (swap == null) {
                return activity;
            }
            activity.close();
            await(swap::hasEnded, Long.MAX_VALUE, checkCanceled);
        }
    }

    /** Parses a statement while no table changes places. */
    public static <T> T parse(SessionLocal session, Supplier<T> parser) {
        Activity parsing = enter(SessionState.of(session), () -> Reach.CATALOG, () -> {});
        try (parsing) {
            return parser.get();
        }
    }

    /** Whether the session's innermost statement does nothing but run others, as RUNSCRIPT does. */
    public static boolean isBetweenSteps(SessionLocal session) {
        return SessionState.of(session).seat().isBetweenSteps();
    }

    /**
     * Waits for the statements on the table however long they run; and for the session's lock timeout, for uncommitted
     * writes and lazy results.
     *
     * @param target asked for each try, since another swap may come first
     */
    public void run(SessionLocal session, Supplier<Target> target, Runnable checkCanceled, Runnable exchange) {
        long leftForClients = TimeUnit.MILLISECONDS.toNanos(session.getLockTimeout());
        swapping.add(session);
        try {
            for (long hold = FIRST_HOLD_NANOS; ; hold *= 2) {
                long start = System.nanoTime();
                Blockers blockers = tryOnce(session, target, hold, checkCanceled, exchange);
                if (blockers == null) {
                    return;
                }
                if (!blockers.clients.isEmpty()) {
                    long pause = Math.min(PAUSE_FACTOR * hold, leftForClients - hold);
                    if (!await(blockers::clientsHaveLetGo, pause, checkCanceled)) {
                        leftForClients -= System.nanoTime() - start;
                        if (leftForClients <= 0) {
                            throw DbException.get(
                                    ErrorCode.LOCK_TIMEOUT_1, target.get().name());
                        }
                    }
                }
                await(blockers::statementsHaveEnded, Long.MAX_VALUE, checkCanceled);
            }
        } finally {
            swapping.remove(session);
        }
    }

    /** Null if it has succeeded. */
    private @Nullable Blockers tryOnce(
            SessionLocal session, Supplier<Target> target, long hold, Runnable checkCanceled, Runnable exchange) {
        turn.lock();
        try {
            Swap swap = new Swap(target.get());
            current = swap;
            try {
                BooleanSupplier clear = () -> new Blockers(swap, session).isEmpty();
                if (await(clear, hold, checkCanceled)) {
                    swap.closeCatalog();
                    if (await(clear, hold, checkCanceled)) {
                        exchange.run();
                        return null;
                    }
                }
                return new Blockers(swap, session);
            } finally {
                current = null;
                swap.end();
            }
        } finally {
            turn.unlock();
        }
    }

    /** What is in a swap's way at one moment. */
    private final class Blockers {
        private final Swap swap;
        private final List<Activity> statements = new ArrayList<>();
        private final List<Seat> clients = new ArrayList<>();

        Blockers(Swap swap, SessionLocal own) {
            this.swap = swap;
            for (SessionState state : sessions) {
                Seat seat = state.seat();
                if (seat.session.isClosed() || seat.session.equals(own) || swapping.contains(seat.session)) {
                    continue;
                }
                // A statement can end by leaving a lock, and a client can start one without waiting; so look twice.
                boolean client = swap.isHeldUpByClientOf(seat);
                seat.activities().stream().filter(swap::waitsFor).forEach(statements::add);
                if (client || swap.isHeldUpByClientOf(seat)) {
                    clients.add(seat);
                }
            }
        }

        boolean isEmpty() {
            return statements.isEmpty() && clients.isEmpty();
        }

        boolean clientsHaveLetGo() {
            clients.removeIf(seat -> seat.session.isClosed() || !swap.isHeldUpByClientOf(seat));
            return clients.isEmpty();
        }

        boolean statementsHaveEnded() {
            statements.removeIf(statement ->
                    statement.hasEnded() || swapping.contains(statement.session()) || !swap.waitsFor(statement));
            return statements.isEmpty();
        }
    }

    private @Nullable Swap inTheWay(Seat seat, Activity activity) {
        Swap swap = current;
        return swap != null && swap.holdsBack(seat, activity) ? swap : null;
    }

    private static boolean await(BooleanSupplier condition, long nanos, Runnable checkCanceled) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (waited >= nanos) {
                return false;
            }
            checkCanceled.run();
            LockSupport.parkNanos(Math.max(MIN_POLL_NANOS, Math.min(waited / 8, MAX_POLL_NANOS)));
        }
        return true;
    }
}
