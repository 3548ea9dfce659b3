package dev.biengine.accelerator.explain;

import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.plan.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** What the host calls the things that a plan knows by number. */
public interface PlanNames {
    String table(int table);

    String column(int table, int column);

    /** The constant as SQL; a question mark if it has no value yet. */
    String constant(int number);

    /** Null if it depends on a value that is not known yet. */
    @Nullable
    RowLimit limit(int number);

    String aggregate(AggregateFunction function);
}
