package dev.biengine.plugin.state;

import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.state.Activity.Seat;
import java.util.Set;
import java.util.TreeSet;
import org.h2.table.Table;

/** One try at a moment in which no other session uses some tables. It belongs to the thread that made it. */
final class Swap {
    private static final Set<String> CATALOG_SCHEMAS = Set.of("INFORMATION_SCHEMA", "PG_CATALOG");

    private final Thread thread = Thread.currentThread();
    private final Table replaced;
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private volatile boolean ended;
    private volatile boolean closesCatalog;

    Swap(Swaps.Target target) {
        this.replaced = target.table();
        names.add(target.name());
        names.addAll(target.readers());
        names.addAll(CATALOG_SCHEMAS);
    }

    /** From now on, parsing and the start of any statement are in the way too. */
    void closeCatalog() {
        closesCatalog = true;
    }

    void end() {
        ended = true;
    }

    boolean hasEnded() {
        return ended;
    }

    /** A session that the swap is waiting for anyway must go on, so that it can finish. */
    @SuppressWarnings("ReferenceEquality")
    boolean holdsBack(Seat seat, Activity entering) {
        return waitsFor(entering)
                && seat.activities().stream().noneMatch(other -> other != entering && waitsFor(other))
                && !isHeldUpByClientOf(seat)
                && !seat.session.getDatabase().isSysTableLockedBy(seat.session);
    }

    boolean waitsFor(Activity activity) {
        return activity.isRunningBeside(thread)
                && (touches(activity.reach()) || (closesCatalog && activity.readsCatalog()));
    }

    /** By uncommitted writes or a lazy result, which last as long as the client likes. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    boolean isHeldUpByClientOf(Seat seat) {
        return seat.session.getLocks().stream().anyMatch(table -> table == replaced)
                || seat.activities().stream()
                        .anyMatch(activity -> activity.awaitsClient() && touches(activity.reach()));
    }

    private boolean touches(Reach reach) {
        return reach instanceof Reach.Names named
                ? named.text().stream()
                        .map(CommandAccess::identifier)
                        .anyMatch(name -> name != null && names.contains(name))
                : reach instanceof Reach.Everything;
    }
}
