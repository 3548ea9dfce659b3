package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;

/** One thread's running state of one measure, for every group. Groups are numbered from zero. */
interface Accumulator {
    /** Makes room for this many groups, which is more than before. */
    void resize(int capacity);

    /** Adds the frame's batch, whose rows belong to these groups. */
    void add(Frame frame, int[] groups);

    /** As {@link #add}, where all rows belong to the same group. */
    default void addToOneGroup(Frame frame, int[] groups) {
        add(frame, groups);
    }

    /** Adds another thread's instance of the same measure, whose groups have these numbers here. */
    default void merge(Accumulator other, int[] groups) {
        throw new IllegalStateException("This accumulator must see all rows on one thread");
    }

    /** The result for each group. For a group without values it is arbitrary, unless the class says otherwise. */
    Column finish(int groupCount, Resources resources);
}
