package dev.biengine.plugin.state;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is being parsed or run, as {@link Swaps} sees it. Its session's thread changes it, and a swap reads it.
 * Those of a session form a list, since functions, triggers and scripts run statements inside statements.
 */
public final class Activity implements AutoCloseable {
    private final Seat seat;
    private final Thread thread = Thread.currentThread();
    private volatile @Nullable Activity outer;
    private volatile Reach reach = Reach.NOTHING;
    /** Until H2 has the statement's snapshot, it may look at any table. */
    private volatile boolean started;

    /** H2 stops no command whose lazy result is read through a server, or is abandoned. */
    private volatile @Nullable WeakReference<ResultInterface> lazyResult;

    /** The activities of one session. */
    static final class Seat {
        final SessionLocal session;
        private volatile @Nullable Activity innermost;
        private int lazyResultsBeforeSweep;

        Seat(SessionLocal session) {
            this.session = session;
        }

        Activity add() {
            Activity activity = new Activity(this);
            activity.outer = innermost;
            innermost = activity;
            return activity;
        }

        boolean isBetweenSteps() {
            Activity activity = innermost;
            return activity != null && activity.reach instanceof Reach.Steps;
        }

        List<Activity> activities() {
            List<Activity> all = new ArrayList<>();
            for (Activity activity = innermost; activity != null; activity = activity.outer) {
                all.add(activity);
            }
            return all;
        }

        /** Forgets the lazy results that nobody can read any more, at a constant cost for each. */
        private void sweep() {
            if (--lazyResultsBeforeSweep > 0) {
                return;
            }
            List<Activity> left = activities().stream()
                    .filter(activity -> activity.lazyResult == null || activity.openResult() != null)
                    .toList();
            Activity outer = null;
            for (int i = left.size() - 1; i >= 0; i--) {
                left.get(i).outer = outer;
                outer = left.get(i);
            }
            innermost = outer;
            lazyResultsBeforeSweep = left.size();
        }

        @SuppressWarnings("ReferenceEquality")
        private void remove(Activity ended) {
            if (innermost == ended) {
                innermost = ended.outer;
                return;
            }
            for (Activity activity = innermost; activity != null; activity = activity.outer) {
                if (activity.outer == ended) {
                    activity.outer = ended.outer;
                }
            }
        }
    }

    private Activity(Seat seat) {
        this.seat = seat;
    }

    public void started() {
        started = true;
    }

    /** The statement has returned, and reads its tables as the client reads this. */
    public void goesOnIn(ResultInterface result) {
        lazyResult = new WeakReference<>(result);
        seat.sweep();
    }

    /** Whether the statement around it does nothing but run others, as RUNSCRIPT does. */
    public boolean isStep() {
        Activity around = outer;
        return around != null && around.reach instanceof Reach.Steps;
    }

    @Override
    public void close() {
        seat.remove(this);
    }

    void reaches(Reach newReach) {
        reach = newReach;
    }

    SessionLocal session() {
        return seat.session;
    }

    boolean hasEnded() {
        return seat.session.isClosed() || !seat.activities().contains(this);
    }

    Reach reach() {
        return reach;
    }

    boolean readsCatalog() {
        return !started || reach instanceof Reach.Catalog;
    }

    boolean isRunningBeside(Thread other) {
        return lazyResult == null && !thread.equals(other);
    }

    boolean awaitsClient() {
        ResultInterface result = openResult();
        return result != null && !result.isAfterLast();
    }

    private @Nullable ResultInterface openResult() {
        WeakReference<ResultInterface> reference = lazyResult;
        ResultInterface result = reference == null ? null : reference.get();
        return result == null || result.isClosed() ? null : result;
    }
}
