package dev.biengine.plugin.command;

import dev.biengine.plugin.state.Activity;
import dev.biengine.plugin.state.Reach;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.Swaps;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps each execution of one command apart from the {@link Swaps} of its tables. */
final class Presence {
    private final SessionState session;
    private final Supplier<Reach> reach;
    private final Runnable checkCanceled;
    private @Nullable Activity activity;

    Presence(SessionState session, Supplier<Reach> reach, Runnable checkCanceled) {
        this.session = session;
        this.reach = reach;
        this.checkCanceled = checkCanceled;
    }

    /** Finds the tables of which H2 takes the execution's snapshot. If that fails, H2 does not stop the command. */
    <T> T enterWith(Supplier<T> dependencies) {
        try {
            enter();
            return dependencies.get();
        } catch (RuntimeException | Error e) {
            leave();
            throw e;
        }
    }

    private Activity enter() {
        leave();
        activity = Swaps.enter(session, reach, checkCanceled);
        session.successors().dropFromSnapshot();
        return activity;
    }

    /** Once H2 has the snapshot. The first of several statements in one text comes here without having entered. */
    Activity start() {
        Activity running = activity != null ? activity : enter();
        running.started();
        return running;
    }

    boolean hasEntered() {
        return activity != null;
    }

    void leave() {
        if (activity != null) {
            activity.close();
            activity = null;
        }
    }
}
