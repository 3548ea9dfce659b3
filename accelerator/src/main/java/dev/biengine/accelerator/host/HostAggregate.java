package dev.biengine.accelerator.host;

import org.jspecify.annotations.Nullable;

/** An aggregate function, computed by the host's own code on the statement's thread. Null is SQL's NULL. */
public interface HostAggregate {
    /** The state of a group that has no rows yet. */
    Object start();

    /** Adds a row. Must not keep or change the array. */
    void add(Object state, @Nullable Object[] arguments);

    /** The result so far. More rows may be added afterwards. */
    @Nullable
    Object result(Object state);

    /** Whether it has one argument, and gives the same over the results of any parts of the rows as over the rows. */
    default boolean combinesResults() {
        return false;
    }
}
